/**
 * How soon a broker answers, and what it uses while idle. Runs on the main thread.
 */
@NullMarked
package io.turnout.benchmarks.footprint;

import org.jspecify.annotations.NullMarked;
