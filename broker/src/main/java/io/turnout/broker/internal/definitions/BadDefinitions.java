package io.turnout.broker.internal.definitions;

/** Refuses a whole file, before anything of it has been applied. The message begins with the place in the file. */
public final class BadDefinitions extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadDefinitions(String message, Throwable cause) {
        super(Item.printable(message), cause);
    }
}
