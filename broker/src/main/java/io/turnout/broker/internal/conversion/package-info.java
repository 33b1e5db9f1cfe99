/**
 * Messages between AMQP 1.0 and 0-9-1. A 1.0 message is checked once, on arrival, and kept as it came beside a 0-9-1 view
 * of its properties; a body is converted only for a reader on the other protocol. It has no state, and any thread may call it.
 *
 * <p>The 1.0 encoding is read in place, since a general decoder would copy each body, intern each symbol for good and
 * allocate whatever an array declares.
 */
@NullMarked
package io.turnout.broker.internal.conversion;

import org.jspecify.annotations.NullMarked;
