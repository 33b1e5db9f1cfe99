/**
 * AMQP 1.0: a connection from its protocol header, through SASL, to its close. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.amqp10;

import org.jspecify.annotations.NullMarked;
