/**
 * The scenarios, each a small JMS program that knows no provider. Their steps run on the load's threads.
 */
@NullMarked
package io.turnout.benchmarks.scenario;

import org.jspecify.annotations.NullMarked;
