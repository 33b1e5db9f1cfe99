/**
 * Messaging patterns, one class each, written on public API only. Each runs on the main thread and prints what happens;
 * services and stages run on their client's delivery threads.
 */
@NullMarked
package io.turnout.examples;

import org.jspecify.annotations.NullMarked;
