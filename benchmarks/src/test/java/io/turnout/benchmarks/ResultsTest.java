package io.turnout.benchmarks;

import static io.turnout.benchmarks.provider.Provider.ACTIVEMQ;
import static io.turnout.benchmarks.provider.Provider.ARTEMIS;
import static io.turnout.benchmarks.provider.Provider.QPID_ARTEMIS;
import static io.turnout.benchmarks.provider.Provider.QPID_TURNOUT;
import static io.turnout.benchmarks.provider.Provider.TURNOUT;
import static io.turnout.benchmarks.scenario.Scenario.RPC;
import static io.turnout.benchmarks.scenario.Scenario.TRANSIENT;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import io.turnout.benchmarks.load.Outcome;
import io.turnout.benchmarks.load.Outcome.Kind;
import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultsTest {
    private Results results = new Results(List.of(TURNOUT, ARTEMIS, ACTIVEMQ));

    @Test
    void aRowShowsMediansSpreadsAndTheRatioToTheFasterPeer() {
        measured(TRANSIENT, TURNOUT, 9000, 3000, 4000);
        measured(TRANSIENT, ARTEMIS, 500);
        measured(TRANSIENT, ACTIVEMQ, 900, 1100);

        assertThat(
                results.markdown(),
                containsString("| 4,000 (3,000-9,000) | 500 (500-500) | 1,000 (900-1,100) | 4.00x ActiveMQ |"));
    }

    @Test
    void qpidJmsIsComparedOnlyWithItself() {
        results = new Results(List.of(TURNOUT, ARTEMIS, QPID_TURNOUT, QPID_ARTEMIS));
        measured(TRANSIENT, TURNOUT, 900);
        measured(TRANSIENT, ARTEMIS, 100);
        measured(TRANSIENT, QPID_TURNOUT, 400);
        measured(TRANSIENT, QPID_ARTEMIS, 200);

        assertThat(results.markdown(), containsString("| 9.00x Artemis | 2.00x Qpid JMS on Artemis |"));
    }

    @Test
    void theBetterRoundTripIsTheShorterOne() {
        measured(RPC, TURNOUT, 100);
        measured(RPC, ARTEMIS, 200);
        measured(RPC, ACTIVEMQ, 300);

        assertThat(results.markdown(), containsString("| 2.00x Artemis |"));
    }

    @Test
    void aPeerThatStallsOnceIsReportedAndIsNoBaseline() {
        measured(TRANSIENT, TURNOUT, 600);
        measured(TRANSIENT, ARTEMIS, 200);
        measured(TRANSIENT, ACTIVEMQ, 500);
        results.add(TRANSIENT, ACTIVEMQ, new Outcome(Kind.STALLED, "no progress"));

        assertThat(results.markdown(), containsString("| stalled | 3.00x Artemis |"));
        assertThat(results.passed(), is(true));
    }

    @Test
    void aStallOfTurnoutFailsTheBenchmark() {
        results.add(TRANSIENT, TURNOUT, new Outcome(Kind.STALLED, "no progress"));

        assertThat(results.passed(), is(false));
    }

    @Test
    void aPeerThatLosesMessagesFailsTheBenchmark() {
        results.add(TRANSIENT, ARTEMIS, new Outcome(Kind.FAILED, "expected 2 deliveries, received 1"));

        assertThat(results.passed(), is(false));
    }

    @Test
    void aRatioBelowTheLeastIsAShortfall() {
        measured(TRANSIENT, TURNOUT, 399);
        measured(TRANSIENT, ARTEMIS, 100);
        measured(RPC, TURNOUT, 100);
        measured(RPC, ARTEMIS, 121);

        assertThat(results.shortfalls(), is(List.of(TRANSIENT)));
    }

    @Test
    void peersThatGiveNoBaselineAreAShortfallButTurnoutAloneIsNot() {
        measured(TRANSIENT, TURNOUT, 1000);
        results.add(TRANSIENT, ARTEMIS, new Outcome(Kind.STALLED, "no progress"));
        measured(RPC, TURNOUT, 100);

        assertThat(results.shortfalls(), is(List.of(TRANSIENT)));
    }

    private void measured(Scenario scenario, Provider provider, double... figures) {
        for (double figure : figures) {
            results.add(
                    scenario, provider, Outcome.parse(Outcome.measured(figure).toString()));
        }
    }
}
