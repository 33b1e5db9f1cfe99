package io.turnout.broker.internal.security;

import io.turnout.broker.internal.core.kernel.BoundedSearch;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Matches names against the patterns of permissions, and remembers the latest verdicts. */
final class NamePatterns {
    static final String ALL = ".*";

    private static final int MAX_PATTERN_LENGTH = 8192;
    private static final int MAX_REMEMBERED_NAME_LENGTH = 255;
    private static final Pattern VARIABLE = Pattern.compile("\\{(username|vhost|client_id)}");

    private final Map<Question, Boolean> verdicts = new RecentMap<>(16_384);
    private final Map<String, Pattern> compiled = new RecentMap<>(1024);

    static void check(String pattern, String user, String vhost) {
        if (pattern.length() > MAX_PATTERN_LENGTH) {
            throw new IllegalArgumentException("a permission has at most " + MAX_PATTERN_LENGTH + " characters");
        }
        try {
            Pattern.compile(expand(pattern, user, vhost));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "the permission '" + pattern + "' is not a regular expression: " + e.getDescription(), e);
        }
    }

    /** A name stands for itself, whatever it holds. RabbitMQ has a client ID for MQTT only, so that one stays text. */
    static String expand(String pattern, String user, String vhost) {
        return VARIABLE.matcher(pattern)
                .replaceAll(variable -> Matcher.quoteReplacement(Pattern.quote(
                        switch (variable.group(1)) {
                            case "username" -> user;
                            case "vhost" -> vhost;
                            default -> variable.group();
                        })));
    }

    boolean matches(String pattern, String user, String vhost, String name) {
        if (pattern.equals(ALL)) {
            return true;
        }
        if (pattern.isEmpty()) {
            return false;
        }
        Question question = new Question(pattern, user, vhost, name);
        return name.length() > MAX_REMEMBERED_NAME_LENGTH
                ? search(question)
                : verdicts.computeIfAbsent(question, this::search);
    }

    private boolean search(Question question) {
        Pattern pattern = compiled.computeIfAbsent(
                expand(question.pattern(), question.user(), question.vhost()), Pattern::compile);
        return BoundedSearch.finds(pattern, question.name());
    }

    private record Question(String pattern, String user, String vhost, String name) {}
}
