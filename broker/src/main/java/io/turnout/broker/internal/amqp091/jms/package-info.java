/**
 * The broker's side of the JMS extension that {@code docs/protocol.md} specifies. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.amqp091.jms;

import org.jspecify.annotations.NullMarked;
