package io.turnout.internal.selector;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The pattern of a LIKE, as the runs of code points between its % signs. The first and last runs are anchored, and each
 * other takes its leftmost place, which is never worse than a later one. So no choice is ever undone.
 */
final class LikePattern {
    static final int NO_ESCAPE = -1;
    private static final int ANY = -1;
    private static final int NO_MATCH = -1;

    private final int[][] runs;

    private LikePattern(int[][] runs) {
        this.runs = runs;
    }

    static LikePattern compile(Token pattern, int escape) {
        List<int[]> runs = new ArrayList<>();
        IntStream.Builder run = IntStream.builder();
        boolean escaped = false;
        for (int character : pattern.text().codePoints().toArray()) {
            if (escaped) {
                run.add(character);
                escaped = false;
            } else if (character == escape) {
                escaped = true;
            } else if (character == '%') {
                runs.add(run.build().toArray());
                run = IntStream.builder();
            } else {
                run.add(character == '_' ? ANY : character);
            }
        }
        if (escaped) {
            throw pattern.error("the pattern ends with its escape character; double it to match it");
        }
        runs.add(run.build().toArray());
        return new LikePattern(runs.toArray(int[][]::new));
    }

    boolean matches(String value) {
        int position = endOfMatchAt(runs[0], value, 0);
        if (runs.length == 1) {
            return position == value.length();
        }
        for (int i = 1; i < runs.length - 1 && position != NO_MATCH; i++) {
            position = endOfFirstMatch(runs[i], value, position);
        }
        return position != NO_MATCH && endsWith(runs[runs.length - 1], value, position);
    }

    private static boolean endsWith(int[] run, String value, int earliest) {
        int start = value.length();
        for (int i = 0; i < run.length; i++) {
            if (start <= earliest) {
                return false;
            }
            start -= Character.charCount(value.codePointBefore(start));
        }
        return endOfMatchAt(run, value, start) != NO_MATCH;
    }

    private static int endOfFirstMatch(int[] run, String value, int earliest) {
        int start = earliest;
        int end = endOfMatchAt(run, value, start);
        while (end == NO_MATCH && start + run.length < value.length()) {
            start += Character.charCount(value.codePointAt(start));
            end = endOfMatchAt(run, value, start);
        }
        return end;
    }

    private static int endOfMatchAt(int[] run, String value, int start) {
        int position = start;
        for (int expected : run) {
            if (position == value.length()) {
                return NO_MATCH;
            }
            int actual = value.codePointAt(position);
            if (expected != ANY && expected != actual) {
                return NO_MATCH;
            }
            position += Character.charCount(actual);
        }
        return position;
    }
}
