/**
 * The application that the {@code mdb} scenarios deploy for every provider. Runs on the server's threads.
 */
@NullMarked
package io.turnout.benchmarks.mdb;

import org.jspecify.annotations.NullMarked;
