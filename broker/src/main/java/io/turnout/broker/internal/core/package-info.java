/**
 * The single writer: all routing and queue state, with commands in, effects out and time passed in. It knows no socket,
 * file, thread or clock, and one thread runs all of it.
 */
@NullMarked
package io.turnout.broker.internal.core;

import org.jspecify.annotations.NullMarked;
