package io.turnout.internal.selector;

/** One word of a selector. The text of a string or a quoted identifier has its quotes removed. */
record Token(Kind kind, String text, int column) {
    private static final int MAX_SHOWN = 40;

    enum Kind {
        IDENTIFIER,
        STRING,
        NUMBER,
        KEYWORD,
        SYMBOL,
        END
    }

    /** Whether this is the given symbol, or the given keyword in any case. */
    boolean is(String spelling) {
        return (kind == Kind.SYMBOL || kind == Kind.KEYWORD) && text.equalsIgnoreCase(spelling);
    }

    SelectorException error(String problem) {
        return new SelectorException(column, problem);
    }

    SelectorException unexpected(String expected) {
        return error("expected " + expected + " but found " + describe());
    }

    /** Free text is left out, so that a message is always short and safe to log. */
    private String describe() {
        return switch (kind) {
            case END -> "the end of the selector";
            case STRING -> "a string";
            case NUMBER -> "a number";
            case KEYWORD -> "the reserved word " + text;
            case SYMBOL -> "'" + text + "'";
            case IDENTIFIER ->
                text.length() <= MAX_SHOWN && text.matches("[\\w$.-]+") ? "the identifier " + text : "an identifier";
        };
    }
}
