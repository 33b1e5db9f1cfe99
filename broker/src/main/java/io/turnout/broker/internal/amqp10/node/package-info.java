/**
 * What a link's source or target means to the broker: addresses, filters and subscriptions. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.amqp10.node;

import org.jspecify.annotations.NullMarked;
