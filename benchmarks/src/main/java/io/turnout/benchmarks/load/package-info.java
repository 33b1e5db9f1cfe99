/**
 * Applies load through the JMS API alone, and counts it. Each producer has its own thread, listeners run on the
 * provider's threads, and the caller's thread keeps time.
 */
@NullMarked
package io.turnout.benchmarks.load;

import org.jspecify.annotations.NullMarked;
