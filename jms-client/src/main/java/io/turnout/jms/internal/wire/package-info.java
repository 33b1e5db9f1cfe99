/**
 * One AMQP connection, and the link that replaces it when it is lost. Any thread may write; frames are read, and
 * callbacks run, on the event loop, which never runs application code. The outbox's lock is always taken last.
 */
@NullMarked
package io.turnout.jms.internal.wire;

import org.jspecify.annotations.NullMarked;
