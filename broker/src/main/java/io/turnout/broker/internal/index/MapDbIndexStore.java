package io.turnout.broker.internal.index;

import io.netty.util.concurrent.DefaultThreadFactory;
import io.turnout.broker.internal.core.index.IndexStore;
import io.turnout.broker.internal.core.index.Posting;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the core's requests on a worker. Neither the thread nor MapDB is started before the first of them. */
public final class MapDbIndexStore implements IndexStore, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MapDbIndexStore.class);

    private final Path folder;
    private final Executor core;
    private final ExecutorService worker =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("turnout-index", true));

    // The worker's own.
    private final Set<FileShelf> inUse = new HashSet<>();
    private long filesMade;

    /** Deletes what an earlier run left in the data folder, on which the caller holds the lock. */
    public MapDbIndexStore(Path folder, Executor core) {
        this.folder = folder;
        this.core = core;
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(folder, "selector-*.index")) {
            for (Path file : leftovers) {
                Files.delete(file);
            }
        } catch (IOException e) {
            LOG.warn("Old selector indexes could not be deleted from {}", folder, e);
        }
    }

    @Override
    public Shelf create(Runnable whenFailed) {
        return new FileShelf(whenFailed);
    }

    /** Waits for the worker, since an interrupt would break its files, and deletes them. The core has stopped. */
    @Override
    public void close() {
        CompletableFuture.runAsync(() -> List.copyOf(inUse).forEach(FileShelf::deleteFiles), worker)
                .join();
        worker.shutdown();
    }

    private final class FileShelf implements Shelf {
        private final Runnable whenFailed;
        private final SortedRuns runs = new SortedRuns();
        private boolean failed;

        FileShelf(Runnable whenFailed) {
            this.whenFailed = whenFailed;
        }

        @Override
        public void add(SortedSet<Posting> postings, Runnable whenAdded) {
            request(() -> {
                inUse.add(this);
                Path file = folder.resolve("selector-" + ++filesMade + ".index");
                runs.add(postings, file);
                return whenAdded;
            });
        }

        @Override
        public void find(Posting after, int limit, Consumer<long[]> whenFound) {
            request(() -> {
                long[] ids = runs.find(after, limit);
                return () -> whenFound.accept(ids);
            });
        }

        @Override
        public void delete() {
            worker.execute(this::deleteFiles);
        }

        /** The work returns its answer. After one failure the shelf may lack postings, so it answers no more. */
        private void request(Callable<Runnable> work) {
            worker.execute(() -> {
                Runnable answer = whenFailed;
                try {
                    answer = failed ? whenFailed : work.call();
                } catch (Exception | IOError | LinkageError e) {
                    LOG.warn("A selector index in {} failed, so its queue is scanned instead", folder, e);
                } finally {
                    failed = answer == whenFailed;
                    core.execute(answer);
                }
            });
        }

        private void deleteFiles() {
            inUse.remove(this);
            try {
                runs.delete();
            } catch (IOException | RuntimeException | IOError e) {
                LOG.warn("A selector index could not be deleted from {}. The next start tries again", folder, e);
            }
        }
    }
}
