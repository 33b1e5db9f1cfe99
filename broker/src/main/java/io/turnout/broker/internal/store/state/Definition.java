package io.turnout.broker.internal.store.state;

/** A definition, with its attributes still encoded. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Definition(long id, byte[] attributes, String kind) {}
