package io.turnout.benchmarks.load;

import java.util.Locale;

/**
 * How one run ended.
 *
 * @param detail the figure of a measured run, and otherwise the cause
 */
public record Outcome(Kind kind, String detail) {
    public enum Kind {
        MEASURED,
        STALLED,
        UNSUPPORTED,
        FAILED
    }

    public static Outcome measured(double figure) {
        return new Outcome(Kind.MEASURED, String.format(Locale.ROOT, "%.1f", figure));
    }

    /** Reads what {@link #toString} wrote. */
    public static Outcome parse(String line) {
        String[] parts = line.split(" ", 2);
        return new Outcome(Kind.valueOf(parts[0]), parts[1]);
    }

    public double figure() {
        return Double.parseDouble(detail);
    }

    @Override
    public String toString() {
        return kind + " " + detail.replaceAll("\\R", " ");
    }
}
