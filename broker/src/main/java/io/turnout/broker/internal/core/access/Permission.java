package io.turnout.broker.internal.core.access;

import java.util.Locale;

/** The three rights that a user can hold on a resource. */
public enum Permission {
    CONFIGURE,
    WRITE,
    READ;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
