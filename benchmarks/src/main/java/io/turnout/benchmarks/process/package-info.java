/**
 * Child JVMs and the data folders that they leave. Runs on the caller's thread.
 */
@NullMarked
package io.turnout.benchmarks.process;

import org.jspecify.annotations.NullMarked;
