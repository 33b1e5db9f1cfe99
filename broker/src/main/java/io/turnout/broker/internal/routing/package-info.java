/**
 * The built-in exchange types: data structures that find the bindings a message follows, and know nothing of queues.
 * Only the core thread runs them.
 */
@NullMarked
package io.turnout.broker.internal.routing;

import org.jspecify.annotations.NullMarked;
