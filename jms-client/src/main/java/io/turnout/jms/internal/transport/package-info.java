/**
 * Byte streams to a broker, over a socket or inside the JVM, and the threads that the client shares. A stream is opened
 * on the caller's thread and from then on belongs to one event loop.
 */
@NullMarked
package io.turnout.jms.internal.transport;

import org.jspecify.annotations.NullMarked;
