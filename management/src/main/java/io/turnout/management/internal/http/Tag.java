package io.turnout.management.internal.http;

import java.util.Locale;
import java.util.Set;

/** The user tags that open the HTTP API, with RabbitMQ's meanings. */
public enum Tag {
    /** Sees and works in the vhosts where it has permissions. Each other tag includes this one. */
    MANAGEMENT,
    /** Also sets the policies of those vhosts. */
    POLICYMAKER,
    /** Also sees every vhost, every connection and the metrics. */
    MONITORING,
    /** Has all the others, and manages vhosts, users and permissions. */
    ADMINISTRATOR;

    String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isAmong(Set<String> tags) {
        return tags.contains(text())
                || tags.contains(ADMINISTRATOR.text())
                || (this == MANAGEMENT && (POLICYMAKER.isAmong(tags) || MONITORING.isAmong(tags)));
    }
}
