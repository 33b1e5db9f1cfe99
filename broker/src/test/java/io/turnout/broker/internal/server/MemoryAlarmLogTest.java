package io.turnout.broker.internal.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import io.turnout.broker.BrokerConfig;
import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.kernel.Agenda;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.broker.internal.core.kernel.Timers;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoryAlarmLogTest {
    private final Journal journal = new MemoryJournal();
    private final Timers timers = new Timers();
    private final MemoryBudget memory = new MemoryBudget(100, journal);
    private final Kernel kernel = new Kernel(
            Server.limitsOf(BrokerConfig.builder().build()), timers, new Agenda(), new Log(journal, 1), memory);

    @Test
    void onlyAnAlarmThatLastsIsLogged() {
        List<String> lines = new ArrayList<>();
        memory.watch(new MemoryAlarmLog(kernel, lines::add)::alarmChanged);

        alarmFor(100);
        assertThat(lines, is(empty()));

        alarmFor(5000);
        assertThat(
                lines,
                contains(
                        "Memory alarm raised: 101 bytes are in use, and memory is 100. Publishers wait until there is room",
                        "Memory alarm cleared"));
    }

    private void alarmFor(long millis) {
        memory.charge(101);
        memory.rebalance();
        timers.setTime(timers.now() + millis, timers.now() + millis);
        timers.runDue();
        memory.charge(-101);
        memory.rebalance();
    }
}
