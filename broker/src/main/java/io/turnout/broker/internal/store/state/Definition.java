package io.turnout.broker.internal.store.state;

/** A definition, with its attributes still a field table. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Definition(long id, byte[] attributes, String kind) {}
