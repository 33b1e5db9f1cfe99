/**
 * The store's own model of what is durable, built only by applying batches, and its checkpoints. One thread owns it: the
 * one that opens the store, and then the writer. A checkpoint may be written on any other.
 */
@NullMarked
package io.turnout.broker.internal.store.state;

import org.jspecify.annotations.NullMarked;
