package io.turnout.broker.internal.connection;

/** Makes text from a client safe for one line of a log. */
public final class LogText {
    private LogText() {}

    public static String quoted(String text) {
        return '"' + text.replaceAll("[\\\\\"]", "\\\\$0").replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "?") + '"';
    }
}
