/**
 * What the standard protocol and the JMS extension share: writing frames, and pausing a connection's reads. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.amqp091.wire;

import org.jspecify.annotations.NullMarked;
