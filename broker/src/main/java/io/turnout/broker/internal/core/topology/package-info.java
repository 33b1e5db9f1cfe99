/**
 * A virtual host: its exchanges, queues, bindings and subscriptions, and the routing of a message through them. Permissions
 * are checked before this package is called. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.core.topology;

import org.jspecify.annotations.NullMarked;
