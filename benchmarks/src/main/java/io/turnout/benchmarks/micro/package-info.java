/**
 * JMH benchmarks of the code that every message passes. JMH runs each in a JVM of its own.
 */
@NullMarked
package io.turnout.benchmarks.micro;

import org.jspecify.annotations.NullMarked;
