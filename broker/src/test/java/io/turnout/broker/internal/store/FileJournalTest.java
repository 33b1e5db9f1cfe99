package io.turnout.broker.internal.store;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.store.log.BatchHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileJournalTest {
    private static final long ID = Samples.FIRST_ID;

    @TempDir
    Path folder;

    @Test
    void closingKeepsWhatWasNeverFlushedAndEndsTheThreads() throws IOException {
        Set<Thread> before = storeThreads();
        try (RealStore store = new RealStore(folder.resolve("new/data"))) {
            store.commit(Samples.enqueue(ID, 10));
            store.read(ID).join();
            store.journal.append(Samples.enqueue(ID + 1, 10));
        }
        assertThat(before.containsAll(storeThreads()), is(true));
        try (RealStore store = new RealStore(folder.resolve("new/data"))) {
            assertThat(store.recovered.messageIds(), is(Samples.ids(ID, 2)));
        }
    }

    @Test
    void aBodyOf128MiBComesBackAfterARestart() throws IOException {
        int checksum;
        try (RealStore store = new RealStore(folder)) {
            LogRecord.Enqueue large = Samples.enqueue(ID, 128 << 20);
            checksum = BatchHeader.checksum(
                    ByteBuffer.wrap(large.message().content().body()));
            store.commit(large);
        }
        try (RealStore store = new RealStore(folder)) {
            byte[] body = store.read(ID).join().get(0).content().body();
            assertThat(BatchHeader.checksum(ByteBuffer.wrap(body)), is(checksum));
        }
    }

    @Test
    void aSecondStoreInThisJvmIsRefusedAndOtherProcessesStayLockedOut() throws Exception {
        try (RealStore store = new RealStore(folder)) {
            IOException refusal = assertThrows(IOException.class, () -> new RealStore(folder));
            assertThat(
                    refusal.getMessage(),
                    allOf(containsString(folder.toString()), containsString("another broker in this JVM")));
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            Process other = new ProcessBuilder(
                            java,
                            "-cp",
                            System.getProperty("java.class.path"),
                            Opener.class.getName(),
                            folder.toString())
                    .redirectErrorStream(true)
                    .start();
            assertThat(
                    new String(other.getInputStream().readAllBytes(), StandardCharsets.UTF_8),
                    containsString("in use by another process"));
        }
    }

    @Test
    void aFileInPlaceOfTheFolderIsNamed() throws IOException {
        Path file = Files.createFile(folder.resolve("data"));
        assertThat(
                assertThrows(IOException.class, () -> new RealStore(file)).getMessage(),
                containsString("is a file, not a folder"));
    }

    @Test
    void interruptsOfItsOwnThreadsBreakNothing() throws IOException {
        try (RealStore store = new RealStore(folder)) {
            store.read(ID).join();
            Set<Thread> threads = storeThreads();
            for (long id : Samples.ids(ID, 100)) {
                store.journal.flush(store.journal.append(Samples.enqueue(id, 50_000)));
                CompletableFuture<List<Message>> answer = store.read(id);
                while (!answer.isDone() && !store.failure.isDone()) {
                    threads.forEach(Thread::interrupt);
                    LockSupport.parkNanos(200_000);
                }
                assertThat(store.failure.getNow(null), nullValue());
                assertThat(answer.join(), hasSize(1));
            }
        }
    }

    @Test
    void anInterruptedCallerOpensAndClosesItAndStaysInterrupted() throws IOException {
        Thread.currentThread().interrupt();
        try (RealStore store = new RealStore(folder)) {
            store.journal.append(Samples.enqueue(ID, 10));
        }
        try (RealStore store = new RealStore(folder)) {
            assertThat(store.recovered.messageIds(), is(Samples.ids(ID, 1)));
        }
        assertThat(Thread.interrupted(), is(true));
    }

    private static Set<Thread> storeThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("turnout-store-"))
                .collect(Collectors.toSet());
    }

    static final class Opener {
        private Opener() {}

        public static void main(String[] arguments) throws IOException {
            FileJournal.open(Path.of(arguments[0]), StoreSettings.defaults()).close();
        }
    }
}
