/**
 * The broker's HTTP port. Requests run on its own threads, and reach the broker through its public API.
 */
@NullMarked
package io.turnout.management;

import org.jspecify.annotations.NullMarked;
