package io.turnout.broker.internal.store;

import static org.awaitility.Awaitility.await;

import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Message;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A journal in a real folder, with the test's thread as its core. */
final class RealStore implements Journal.Listener, Closeable {
    final FileJournal journal;
    final RecoveredState recovered = new RecoveredState();
    final CompletableFuture<Throwable> failure = new CompletableFuture<>();

    private volatile long committed;

    RealStore(Path folder) throws IOException {
        journal = FileJournal.open(folder, new StoreSettings(4 << 20, 0));
        journal.replay(recovered);
        journal.start(Runnable::run, this);
    }

    void commit(LogRecord record) {
        long position = journal.append(record);
        journal.flush(position);
        await().pollInterval(Duration.ofMillis(1))
                .atMost(Duration.ofSeconds(40))
                .until(() -> committed >= position);
    }

    CompletableFuture<List<Message>> read(long... ids) {
        CompletableFuture<List<Message>> answer = new CompletableFuture<>();
        journal.read(ids, answer::complete);
        return answer;
    }

    @Override
    public void committed(long position) {
        committed = position;
    }

    @Override
    public void written() {}

    @Override
    public void diskAlarm(boolean raised) {}

    @Override
    public void failed(Throwable cause) {
        failure.complete(cause);
    }

    @Override
    public void close() throws IOException {
        journal.close();
    }
}
