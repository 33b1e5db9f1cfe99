/**
 * How to start each provider's broker and reach it. A broker's class is the main class of its own JVM.
 */
@NullMarked
package io.turnout.benchmarks.provider;

import org.jspecify.annotations.NullMarked;
