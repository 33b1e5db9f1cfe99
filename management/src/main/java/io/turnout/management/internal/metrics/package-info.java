/** The broker's figures for Prometheus. They are read from the core at each scrape, so no message pays for them. */
@NullMarked
package io.turnout.management.internal.metrics;

import org.jspecify.annotations.NullMarked;
