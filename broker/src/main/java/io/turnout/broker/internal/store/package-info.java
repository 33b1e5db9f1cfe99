/**
 * The journal on disk: group commit, cold reads, checkpoints, compaction, checking and repair. The core thread only
 * queues records. One writer owns the log and the model of it, and hands slow work to a reader and a maintainer.
 * {@link io.turnout.broker.internal.store.FileJournal} gives those three their threads, and nothing else here has any.
 */
@NullMarked
package io.turnout.broker.internal.store;

import org.jspecify.annotations.NullMarked;
