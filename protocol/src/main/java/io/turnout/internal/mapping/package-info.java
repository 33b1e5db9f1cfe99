/**
 * How JMS bodies, headers, properties and destinations are spelled in AMQP 0-9-1. Client and broker both read messages through
 * it, so a selector sees what the application sees. It has no state, and any thread may call it.
 */
@NullMarked
package io.turnout.internal.mapping;

import org.jspecify.annotations.NullMarked;
