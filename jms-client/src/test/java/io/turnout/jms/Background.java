package io.turnout.jms;

import static org.awaitility.Awaitility.await;

import jakarta.jms.CompletionListener;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Work on a thread of its own, for tests of calls that block. */
final class Background<T> {
    interface Action {
        void run() throws Exception;
    }

    interface Listener {
        void onMessage(Message message) throws Exception;
    }

    private final FutureTask<T> task;
    private final Thread thread;

    private Background(Callable<T> work) {
        task = new FutureTask<>(work);
        thread = new Thread(task, "test-background");
        thread.setDaemon(true);
        thread.start();
    }

    static <T> Background<T> start(Callable<T> work) {
        return new Background<>(work);
    }

    static Background<Void> run(Action action) {
        return start(() -> {
            action.run();
            return null;
        });
    }

    /** Lets a listener's body throw checked exceptions. */
    static MessageListener listener(Listener body) {
        return message -> {
            try {
                body.onMessage(message);
            } catch (Exception e) {
                throw new AssertionError("the listener failed", e);
            }
        };
    }

    /** Adds each message that was sent, or the reason that it was not, to the list. */
    static CompletionListener recordingIn(List<Object> outcomes) {
        return new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                outcomes.add(message);
            }

            @Override
            public void onException(Message message, Exception failure) {
                outcomes.add(failure);
            }
        };
    }

    /** What the action throws, or null. */
    static Exception failureOf(Action action) {
        try {
            action.run();
            return null;
        } catch (Exception e) {
            return e;
        }
    }

    Background<T> awaitBlocked() {
        await().until(() ->
                thread.getState() == Thread.State.TIMED_WAITING || thread.getState() == Thread.State.WAITING);
        return this;
    }

    boolean isDone() {
        return task.isDone();
    }

    T result() throws Exception {
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }
}
