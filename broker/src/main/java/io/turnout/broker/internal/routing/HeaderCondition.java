package io.turnout.broker.internal.routing;

import org.jspecify.annotations.Nullable;

/** One argument of a headers binding: the header has this value, in normal form, or any value if it is PRESENT. */
record HeaderCondition(String name, Object value) {
    static final Object PRESENT = new Object();

    static HeaderCondition of(String name, @Nullable Object argument) {
        return new HeaderCondition(name, argument == null ? PRESENT : HeaderValues.normal(argument));
    }
}
