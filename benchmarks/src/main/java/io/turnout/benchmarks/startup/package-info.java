/** Times a unit test's first message on an embedded broker. The main thread starts one JVM at a time to do so. */
@NullMarked
package io.turnout.benchmarks.startup;

import org.jspecify.annotations.NullMarked;
