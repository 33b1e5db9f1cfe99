package io.turnout.broker.internal.security;

import io.turnout.broker.internal.core.access.Names;
import io.turnout.broker.internal.core.kernel.Table;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Narrows the routing keys that a user may publish and bind with on one topic exchange. */
public record TopicGrant(String user, String vhost, String exchange, String write, String read) {
    public TopicGrant {
        Names.check("user", user);
        Names.check("vhost", vhost);
        NamePatterns.check(write, user, vhost);
        NamePatterns.check(read, user, vhost);
    }

    static TopicGrant restore(Table logged) {
        return new TopicGrant(
                logged.text("user"),
                logged.text("vhost"),
                logged.text("exchange"),
                logged.text("write"),
                logged.text("read"));
    }

    Map<String, @Nullable Object> attributes() {
        return Map.of("user", user, "vhost", vhost, "exchange", exchange, "write", write, "read", read);
    }
}
