package io.turnout.broker.internal.conversion;

/** A scalar to be written as a 1.0 type that its Java class does not tell. */
record Typed(Type type, Object value) {}
