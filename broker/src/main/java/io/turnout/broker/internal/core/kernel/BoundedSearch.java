package io.turnout.broker.internal.core.kernel;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A user's pattern, to search names with. Backtracking can take for ever, so a search has an allowance, both of the
 * characters that it reads and of the choices that it makes, which may read none.
 */
public final class BoundedSearch {
    private static final int MAX_STEPS = 200_000;
    private static final int MAX_LENGTH = 8192;

    /** Repeats of an empty match are no choices and read nothing, so only their number bounds them. */
    private static final int MAX_LEAST_REPEATS = 1000;

    /** Always matches. With transparent bounds it asks the text for its length, which is how a choice is counted. */
    private static final String PROBE = "(?=)";

    private static final Pattern TOKEN = Pattern.compile(
            String.join(
                    "|",
                    "\\\\(?:Q.*?(?:\\\\E|\\z)|[xN]\\{[^}]*}|c?.)",
                    "(?<open>\\[\\^?]?)",
                    "(?<close>])",
                    "\\(\\?(?<flags>[a-zA-Z]*)(?:[a-zA-Z-]*\\))?",
                    "(?<choice>(?:[?*+]|\\{(?<least>\\d+),?\\d*})[?+]?|[|])",
                    "(?<end>\\))"),
            Pattern.DOTALL);

    private final String source;
    private final Pattern probed;

    /** Throws {@link IllegalArgumentException}, with a message that can follow the pattern's name. */
    public BoundedSearch(String source) {
        require(source.length() <= MAX_LENGTH, "is longer than " + MAX_LENGTH + " characters");
        this.source = source;
        try {
            // A probe could mend a malformed pattern, so the pattern is first compiled as it was written.
            this.probed = Pattern.compile(withProbes(Pattern.compile(source).pattern()));
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("is not a regular expression: " + e.getDescription(), e);
        }
    }

    public String source() {
        return source;
    }

    /** A search that outruns its allowance counts as no match. */
    public boolean finds(String name) {
        try {
            return probed.matcher(new MeteredText(name))
                    .useTransparentBounds(true)
                    .find();
        } catch (RuntimeException | StackOverflowError e) {
            // Besides TooCostly: the JDK compiles some classes that end in && and then throws when it uses them.
            return false;
        }
    }

    /** Puts a probe after each quantifier and bar, and at the end of each group, which is where a repeat turns. */
    private static String withProbes(String source) {
        StringBuilder result = new StringBuilder();
        Matcher token = TOKEN.matcher(source);
        int openClasses = 0;
        while (token.find()) {
            String replacement = "$0";
            if (token.group("open") != null) {
                openClasses++;
            } else if (openClasses > 0) {
                openClasses -= token.group("close") == null ? 0 : 1;
            } else if (token.group("flags") != null) {
                require(!token.group("flags").contains("x"), "has the flag x; write it without spaces and comments");
            } else if (token.group("choice") != null) {
                String least = token.group("least");
                require(
                        least == null || Integer.parseInt(least) <= MAX_LEAST_REPEATS,
                        "demands more than " + MAX_LEAST_REPEATS + " repeats");
                replacement = "$0" + PROBE;
            } else if (token.group("end") != null) {
                replacement = PROBE + "$0";
            }
            token.appendReplacement(result, replacement);
        }
        return token.appendTail(result).toString();
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private static final class TooCostly extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooCostly() {
            super(null, null, false, false);
        }
    }

    private static final class MeteredText implements CharSequence {
        private final String text;
        private int reads;
        private int choices;

        MeteredText(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++reads > MAX_STEPS) {
                throw new TooCostly();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            if (++choices > MAX_STEPS) {
                throw new TooCostly();
            }
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
