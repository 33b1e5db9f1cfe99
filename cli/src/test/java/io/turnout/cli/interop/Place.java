package io.turnout.cli.interop;

import java.util.UUID;

/** Where messages go, in no client's terms. The name of a temporary place is only a label, as the broker picks one. */
record Place(Kind kind, String name) {
    enum Kind {
        QUEUE,
        TOPIC,
        TEMPORARY_QUEUE,
        TEMPORARY_TOPIC,
        DIRECT_REPLY
    }

    static Place fresh(Kind kind) {
        return new Place(kind, "n" + UUID.randomUUID());
    }
}
