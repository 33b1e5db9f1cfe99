package io.turnout.internal.selector;

/** A selector that cannot be compiled. The message gives the column and the cause. */
public final class SelectorException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int column;

    SelectorException(int column, String problem) {
        super("invalid selector at column " + column + ": " + problem);
        this.column = column;
    }

    /** Where the fault is, counting the selector's first character as 1. */
    public int column() {
        return column;
    }
}
