package io.turnout.broker.internal.store;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private final Workers workers = new Workers(new SteppedJournal.Threads(Runnable::run, Runnable::run, () -> {}));
    private int slices;

    @Test
    void aMaintainerThatKeepsUpGetsOneSliceOfEachTurn() throws IOException {
        copySlices(100);

        workers.runOutcomes();
        assertThat(slices, is(1));
        workers.runOutcomes();
        assertThat(slices, is(2));
    }

    private void copySlices(int count) {
        workers.maintain(() -> workers.onWriter(() -> {
            if (++slices < count) {
                copySlices(count);
            }
        }));
    }
}
