/**
 * The interface for custom exchange types. Implement {@link io.turnout.broker.exchange.ExchangeType} and register it
 * for {@link java.util.ServiceLoader}. The broker makes every call from the one thread that routes all messages, so an
 * implementation needs no locks and must never block.
 */
@NullMarked
package io.turnout.broker.exchange;

import org.jspecify.annotations.NullMarked;
