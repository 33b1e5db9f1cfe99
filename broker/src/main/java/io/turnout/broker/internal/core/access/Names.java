package io.turnout.broker.internal.core.access;

import io.turnout.internal.amqp.WireText;

/** The rule for the names of users, tags and vhosts. */
public final class Names {
    private Names() {}

    public static void check(String kind, String name) {
        if (name.isEmpty() || !WireText.fitsShortString(name)) {
            throw new IllegalArgumentException("the name of a " + kind + " has from 1 to 255 bytes");
        }
    }
}
