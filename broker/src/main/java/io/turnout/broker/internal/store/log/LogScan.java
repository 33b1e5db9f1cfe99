package io.turnout.broker.internal.store.log;

import org.jspecify.annotations.Nullable;

/**
 * What reading the log from a checkpoint found.
 *
 * @param end just after the last whole group
 * @param unwitnessedOffset from where, in the end's segment, no header says that the bytes were synced
 * @param lacksWitness whether no header says that the last records were synced
 * @param bytes how much log was read
 * @param damage why the log should have gone on past its end, or null
 */
public record LogScan(
        LogPosition end,
        long unwitnessedOffset,
        boolean lacksWitness,
        long bytes,
        @Nullable String damage) {}
