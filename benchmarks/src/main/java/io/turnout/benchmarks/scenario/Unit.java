package io.turnout.benchmarks.scenario;

/** What a scenario's figure counts, and so which way is better. */
public enum Unit {
    PER_SECOND("messages/s", "/s"),
    MICROSECONDS("microseconds", " µs");

    private final String label;
    private final String suffix;

    Unit(String label, String suffix) {
        this.label = label;
        this.suffix = suffix;
    }

    public String label() {
        return label;
    }

    public String suffix() {
        return suffix;
    }

    public double timesBetter(double ours, double theirs) {
        return this == PER_SECOND ? ours / theirs : theirs / ours;
    }
}
