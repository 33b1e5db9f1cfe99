/**
 * The AMQP 0-9-1 codec: frames, methods, field tables and message properties, with RabbitMQ's errata and Turnout's
 * extension class. It owns no thread or socket. Methods and properties may be shared between threads; a reader, a
 * builder or a tag set belongs to one thread at a time.
 */
@NullMarked
package io.turnout.internal.amqp;

import org.jspecify.annotations.NullMarked;
