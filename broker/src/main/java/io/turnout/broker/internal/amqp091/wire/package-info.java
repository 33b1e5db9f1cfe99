/**
 * Writing frames, for the standard protocol and the JMS extension alike. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.amqp091.wire;

import org.jspecify.annotations.NullMarked;
