/**
 * The management model: copies of the broker's state, taken on the core thread, and their JSON, made off it.
 */
@NullMarked
package io.turnout.management.internal.model;

import org.jspecify.annotations.NullMarked;
