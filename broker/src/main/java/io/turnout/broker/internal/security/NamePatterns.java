package io.turnout.broker.internal.security;

import io.turnout.broker.internal.core.kernel.BoundedSearch;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches names against the patterns of permissions, and remembers the latest verdicts. */
final class NamePatterns {
    static final String ALL = ".*";

    private static final int MAX_REMEMBERED_NAME_LENGTH = 255;
    private static final Pattern VARIABLE = Pattern.compile("\\{(username|vhost|client_id)}");

    private final Map<Question, Boolean> verdicts = new RecentMap<>(16_384);
    private final Map<String, BoundedSearch> compiled = new RecentMap<>(1024);

    static void check(String pattern, String user, String vhost) {
        try {
            new BoundedSearch(expand(pattern, user, vhost));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the permission '" + pattern + "' " + e.getMessage(), e);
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
        return compiled.computeIfAbsent(
                        expand(question.pattern(), question.user(), question.vhost()), BoundedSearch::new)
                .finds(question.name());
    }

    private record Question(String pattern, String user, String vhost, String name) {}
}
