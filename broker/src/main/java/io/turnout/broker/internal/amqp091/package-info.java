/**
 * AMQP 0-9-1 as RabbitMQ speaks it: connections and channels that turn frames into commands for the core. The JMS
 * extension is in the subpackage {@code jms}. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.amqp091;

import org.jspecify.annotations.NullMarked;
