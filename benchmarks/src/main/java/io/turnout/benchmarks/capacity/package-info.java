/**
 * Holds a Turnout broker in a small heap to fixed bounds. A check runs on the main thread, and spreads its clients
 * over a {@code Crew}.
 */
@NullMarked
package io.turnout.benchmarks.capacity;

import org.jspecify.annotations.NullMarked;
