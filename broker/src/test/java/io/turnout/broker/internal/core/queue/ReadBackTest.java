package io.turnout.broker.internal.core.queue;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import io.turnout.broker.internal.core.kernel.Log;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadBackTest {
    private final SlowJournal journal = new SlowJournal();
    private final Log log = new Log(journal, 1);
    private final List<String> answered = new ArrayList<>();

    @Test
    void readsBehindALargeOneWaitUntilItsTurnHasEnded() {
        read("small", 1000);
        read("large", 16 << 20);
        read("second large", 16 << 20);
        read("last", 1000);

        assertThat(answerAll(), is(2));
        log.flush();
        assertThat(answerAll(), is(1));
        log.flush();
        assertThat(answerAll(), is(1));
        assertThat(answered, contains("small", "large", "second large", "last"));
    }

    private void read(String name, long bytes) {
        log.read(new long[] {1}, bytes, messages -> answered.add(name));
    }

    private int answerAll() {
        int count = 0;
        while (journal.answerRead()) {
            count++;
        }
        return count;
    }
}
