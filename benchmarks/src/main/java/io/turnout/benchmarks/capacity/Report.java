package io.turnout.benchmarks.capacity;

import java.util.Locale;
import java.util.function.Consumer;

/** Prints figures as they are taken, and remembers whether any missed its bound. */
final class Report {
    private final Consumer<String> lines;
    private boolean passed = true;

    Report(Consumer<String> lines) {
        this.lines = lines;
    }

    static double secondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    static double mebibytes(long bytes) {
        return bytes / (double) (1 << 20);
    }

    void heading(String text) {
        lines.accept(text);
    }

    void figure(String format, Object... values) {
        print("", String.format(Locale.ROOT, format, values));
    }

    void bound(boolean met, String format, Object... values) {
        passed &= met;
        print(met ? "ok" : "MISSED", String.format(Locale.ROOT, format, values));
    }

    boolean passed() {
        return passed;
    }

    private void print(String verdict, String text) {
        lines.accept(String.format("  %-7s%s", verdict, text));
    }
}
