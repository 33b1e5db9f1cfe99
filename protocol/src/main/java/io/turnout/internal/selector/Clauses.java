package io.turnout.internal.selector;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Where a selector's conditions stand in its text. Those that BETWEEN or NOT IN expand to stand nowhere. */
final class Clauses {
    private record Span(int start, int end) {}

    private final String text;
    private final IdentityHashMap<Expression, Span> spans = new IdentityHashMap<>();

    Clauses(String text) {
        this.text = text;
    }

    /** The first note counts, which is the one without the parentheses around the condition. */
    void note(Expression condition, int start, int end) {
        spans.putIfAbsent(condition, new Span(start, end));
    }

    @Nullable
    String textOf(Expression condition) {
        Span span = spans.get(condition);
        return span == null ? null : text.substring(span.start(), span.end());
    }
}
