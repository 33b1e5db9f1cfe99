/**
 * Records as bytes: how the core's records become the payloads of batches, and how a message is read back. The writer
 * encodes, and any thread may read.
 */
@NullMarked
package io.turnout.broker.internal.store.record;

import org.jspecify.annotations.NullMarked;
