package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.kernel.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What an operator has written about a vhost. The broker only keeps it. */
public record Labels(String description, List<String> tags) {
    public static final Labels NONE = new Labels("", List.of());

    private static final int MAX_CHARACTERS = 4096;

    public Labels {
        tags = List.copyOf(tags);
        if (description.length() + String.join(",", tags).length() > MAX_CHARACTERS) {
            throw new IllegalArgumentException(
                    "a vhost's description and tags may have " + MAX_CHARACTERS + " characters");
        }
    }

    /** These, with whichever of the two fields the table has. */
    public Labels with(Table table) {
        return new Labels(
                Objects.requireNonNullElse(table.optionalText("description"), description),
                table.fields().get("tags") == null ? tags : table.words("tags"));
    }

    /** The fields that are not empty. */
    public Map<String, @Nullable Object> attributes() {
        Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
        if (!description.isEmpty()) {
            attributes.put("description", description);
        }
        if (!tags.isEmpty()) {
            attributes.put("tags", tags);
        }
        return attributes;
    }
}
