package io.turnout.benchmarks.capacity;

import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Shares numbered jobs among threads. */
final class Crew {
    static final int SIZE = 16;

    /** One job. No two jobs run at once with the same worker, which is below {@link #SIZE}. */
    interface Job {
        void run(int worker, int number) throws Exception;
    }

    private Crew() {}

    /** Runs the jobs from 0 to below the count. After a failure no more are begun, and it is thrown. */
    static void run(int count, Job job) throws InterruptedException, ExecutionException {
        AtomicInteger next = new AtomicInteger();
        ExecutorService threads = Executors.newFixedThreadPool(SIZE);
        try {
            CompletionService<Integer> finished = new ExecutorCompletionService<>(threads);
            for (int i = 0; i < SIZE; i++) {
                int worker = i;
                var unused = finished.submit(() -> {
                    for (int number = next.getAndIncrement(); number < count; number = next.getAndIncrement()) {
                        job.run(worker, number);
                    }
                    return worker;
                });
            }
            for (int i = 0; i < SIZE; i++) {
                finished.take().get();
            }
        } finally {
            next.set(count);
            threads.shutdownNow();
        }
    }
}
