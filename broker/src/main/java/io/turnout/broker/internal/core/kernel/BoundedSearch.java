package io.turnout.broker.internal.core.kernel;

import java.util.regex.Pattern;

/** Searches a name with a user's pattern. Backtracking can take for ever, so a search has an allowance. */
public final class BoundedSearch {
    private static final int MAX_READS = 200_000;

    private BoundedSearch() {}

    /** A search that outruns its allowance counts as no match. */
    public static boolean finds(Pattern pattern, String name) {
        try {
            return pattern.matcher(new MeteredText(name)).find();
        } catch (TooCostly | StackOverflowError e) {
            return false;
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

        MeteredText(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++reads > MAX_READS) {
                throw new TooCostly();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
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
