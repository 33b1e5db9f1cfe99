package io.turnout.benchmarks.scenario;

/** What a scenario's figure counts, and so which way is better. */
public enum Unit {
    PER_SECOND("messages/s"),
    MICROSECONDS("microseconds");

    private final String label;

    Unit(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public double timesBetter(double ours, double theirs) {
        return this == PER_SECOND ? ours / theirs : theirs / ours;
    }
}
