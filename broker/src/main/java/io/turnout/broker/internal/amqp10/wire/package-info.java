/**
 * AMQP 1.0 frames in and out, over protonj2's codec, and the errors that they carry. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.amqp10.wire;

import org.jspecify.annotations.NullMarked;
