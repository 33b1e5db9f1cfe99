package io.turnout.broker.internal.security;

import io.turnout.broker.internal.core.access.Names;
import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.kernel.Table;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets a user into a vhost. Each permission is a pattern for the names of the queues and exchanges that it covers. */
public record Grant(String user, String vhost, String configure, String write, String read) {
    public Grant {
        Names.check("user", user);
        Names.check("vhost", vhost);
        NamePatterns.check(configure, user, vhost);
        NamePatterns.check(write, user, vhost);
        NamePatterns.check(read, user, vhost);
    }

    /** Every permission on everything in the vhost. */
    public static Grant full(String user, String vhost) {
        return new Grant(user, vhost, NamePatterns.ALL, NamePatterns.ALL, NamePatterns.ALL);
    }

    static Grant restore(Table logged) {
        return new Grant(
                logged.text("user"),
                logged.text("vhost"),
                logged.text("configure"),
                logged.text("write"),
                logged.text("read"));
    }

    Map<String, @Nullable Object> attributes() {
        return Map.of("user", user, "vhost", vhost, "configure", configure, "write", write, "read", read);
    }

    String pattern(Permission permission) {
        return switch (permission) {
            case CONFIGURE -> configure;
            case WRITE -> write;
            case READ -> read;
        };
    }
}
