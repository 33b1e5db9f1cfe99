/**
 * Runs each scenario on each provider, in child JVMs, and tabulates the outcomes. Runs on the main thread.
 */
@NullMarked
package io.turnout.benchmarks;

import org.jspecify.annotations.NullMarked;
