/**
 * An operator's work on the messages of a queue: looking, taking and moving. It runs on the core thread, a slice at a
 * time, as a consumer that the queue serves ahead of the others.
 */
@NullMarked
package io.turnout.broker.internal.core.operator;

import org.jspecify.annotations.NullMarked;
