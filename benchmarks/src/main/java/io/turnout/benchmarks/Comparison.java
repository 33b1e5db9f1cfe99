package io.turnout.benchmarks;

import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;

/** Turnout's median in one scenario, beside a peer's. */
record Comparison(Scenario scenario, double ours, Provider peer, double theirs) {
    /** Above 1 means that Turnout is better. */
    double ratio() {
        return scenario.unit().timesBetter(ours, theirs);
    }
}
