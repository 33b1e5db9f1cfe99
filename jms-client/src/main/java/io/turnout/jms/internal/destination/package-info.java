/** Queues and topics as immutable values, and their spellings on the wire. Any thread may use them. */
@NullMarked
package io.turnout.jms.internal.destination;

import org.jspecify.annotations.NullMarked;
