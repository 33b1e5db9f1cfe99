/** What an open console and a Prometheus scrape cost a busy broker. */
@NullMarked
package io.turnout.benchmarks.watch;

import org.jspecify.annotations.NullMarked;
