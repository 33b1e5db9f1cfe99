package io.turnout.spring;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Asks whether the broker takes a new login. A cached or pooled connection would not tell, since it stays open while it
 * reconnects.
 */
final class BrokerProbe implements AutoCloseable {
    private final ConnectionFactory factory;
    private final Duration timeout;
    private @Nullable FutureTask<String> attempt;

    /** In the words of the health endpoint. */
    record Verdict(String status, Map<String, String> details) {
        static Verdict down(String error) {
            return new Verdict("DOWN", Map.of("error", error));
        }
    }

    BrokerProbe(Factories factories, TurnoutProperties properties) {
        this.timeout = properties.health().timeout();
        this.factory = factories.forProbing(timeout);
    }

    Verdict check() {
        try {
            return new Verdict("UP", Map.of("provider", attempt().get(timeout.toMillis(), TimeUnit.MILLISECONDS)));
        } catch (ExecutionException e) {
            return Verdict.down(String.valueOf(e.getCause()));
        } catch (TimeoutException e) {
            return Verdict.down("The broker did not answer within " + timeout.toMillis() + " ms");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Verdict.down("The check was interrupted");
        }
    }

    /** Looking up a host has no timeout, so it needs a thread. Checks that overlap share it. */
    private synchronized FutureTask<String> attempt() {
        if (attempt == null || attempt.isDone()) {
            attempt = new FutureTask<>(this::logIn);
            Thread thread = new Thread(attempt, "turnout-health");
            thread.setDaemon(true);
            thread.start();
        }
        return attempt;
    }

    private String logIn() throws JMSException {
        try (Connection connection = factory.createConnection()) {
            return connection.getMetaData().getJMSProviderName();
        }
    }

    @Override
    public synchronized void close() {
        if (attempt != null) {
            attempt.cancel(true);
        }
    }
}
