package io.turnout.jms.internal.message;

import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JmsFields;
import io.turnout.internal.mapping.JmsHeaders;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which names an application may give a property: JMS identifiers, and those of tracing headers too. */
final class PropertyNames {
    /** Only as the specification spells them: applications written for other providers use "in" or "like". */
    private static final Set<String> KEYWORDS =
            Set.of("NULL", "TRUE", "FALSE", "NOT", "AND", "OR", "BETWEEN", "LIKE", "IN", "IS", "ESCAPE");

    private static final String PUNCTUATION = "-.:/";

    private PropertyNames() {}

    static String check(@Nullable String name) {
        if (name == null || name.isEmpty()) {
            throw new IllegalArgumentException("A property needs a name, but it is null or empty");
        }
        if (!WireText.fitsShortString(name)) {
            throw invalid(name.substring(0, 40) + "...", "it is longer than 255 bytes of UTF-8");
        }
        if (!isWellFormed(name)) {
            throw invalid(
                    name, "use a Java identifier, in which any of " + PUNCTUATION + " may follow the first character");
        }
        if (KEYWORDS.contains(name)) {
            throw invalid(name, "it is a word of the selector language");
        }
        if (JmsFields.isHeaderField(name) || JmsHeaders.isReserved(name) || JmsHeaders.isCarried(name)) {
            throw invalid(name, "it names a message header, which has its own setter");
        }
        return name;
    }

    private static boolean isWellFormed(String name) {
        int at = 0;
        while (at < name.length()) {
            int c = name.codePointAt(at);
            boolean allowed = at == 0
                    ? Character.isJavaIdentifierStart(c)
                    : Character.isJavaIdentifierPart(c) || PUNCTUATION.indexOf(c) >= 0;
            if (!allowed) {
                return false;
            }
            at += Character.charCount(c);
        }
        return true;
    }

    private static IllegalArgumentException invalid(String name, String reason) {
        return new IllegalArgumentException("'" + name + "' cannot be a property's name: " + reason);
    }
}
