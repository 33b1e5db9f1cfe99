/**
 * Definitions in RabbitMQ's JSON format. Reading and writing JSON happen on the caller's thread; checking a file
 * against the broker, applying it and collecting an export happen on the core thread.
 */
@NullMarked
package io.turnout.broker.internal.definitions;

import org.jspecify.annotations.NullMarked;
