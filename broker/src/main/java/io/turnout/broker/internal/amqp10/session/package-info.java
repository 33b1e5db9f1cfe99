/**
 * An open AMQP 1.0 connection's sessions, links and transactions, which turn performatives into commands for the
 * core. A refusal ends one link or rejects one message; a breach of the protocol is thrown, and ends the connection.
 * Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.amqp10.session;

import org.jspecify.annotations.NullMarked;
