package io.turnout.broker.internal.security;

import io.turnout.broker.internal.core.access.Names;
import io.turnout.broker.internal.core.kernel.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Someone who can log in.
 *
 * @param password null for a user who logs in by certificate only
 */
public record User(String name, @Nullable PasswordHash password, Set<String> tags) {
    public static final String ADMINISTRATOR = "administrator";

    /** The tag that lets a user put any name in a message's {@code user-id}. */
    public static final String IMPERSONATOR = "impersonator";

    public User {
        Names.check("user", name);
        tags.forEach(tag -> Names.check("tag", tag));
        tags = Collections.unmodifiableSet(new LinkedHashSet<>(tags));
    }

    static User restore(Table logged) {
        String algorithm = logged.optionalText("algorithm");
        Set<String> tags = new LinkedHashSet<>();
        logged.tables("tags").forEach(tag -> tags.add(tag.text("name")));
        return new User(
                logged.text("name"),
                algorithm == null ? null : PasswordHash.parse(algorithm, logged.text("hash")),
                tags);
    }

    Map<String, @Nullable Object> attributes() {
        Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
        attributes.put("name", name);
        attributes.put("tags", tags.stream().map(tag -> Map.of("name", tag)).toList());
        if (password != null) {
            attributes.put("algorithm", password.algorithm());
            attributes.put("hash", password.encoded());
        }
        return attributes;
    }
}
