package io.turnout.ra.internal.inbound;

import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.resource.spi.work.WorkRejectedException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** A message-driven bean, which is only ever called on a thread of the server's WorkManager. */
final class Bean {
    private static final long BUSY_MILLIS = 50;

    private final MessageEndpointFactory endpoints;
    private final BootstrapContext context;
    private final boolean transacted;
    private final CountDownLatch retired = new CountDownLatch(1);
    private final Set<Thread> workers = ConcurrentHashMap.newKeySet();

    Bean(MessageEndpointFactory endpoints, BootstrapContext context) throws NotSupportedException {
        this.endpoints = endpoints;
        this.context = context;
        try {
            this.transacted = endpoints.isDeliveryTransacted(Delivery.ON_MESSAGE);
        } catch (NoSuchMethodException e) {
            throw new NotSupportedException(nameOf(endpoints) + " is not a JMS MessageListener", e);
        }
    }

    boolean isTransacted() {
        return transacted;
    }

    /** Waits for a thread and an endpoint, since a busy server is no fault of the message. */
    void deliver(Delivery delivery) throws ResourceException {
        try {
            while (!tryToDeliver(delivery)) {
                if (retired.await(BUSY_MILLIS, TimeUnit.MILLISECONDS)) {
                    throw new UnavailableException("The bean was deactivated before it could take the message");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("Interrupted while waiting for the bean", e);
        }
    }

    private boolean tryToDeliver(Delivery delivery) throws ResourceException {
        CompletableFuture<Boolean> outcome = new CompletableFuture<>();
        Runnable attempt = () -> {
            workers.add(Thread.currentThread());
            try {
                outcome.complete(delivery.tryOn(endpoints));
            } catch (Throwable failure) {
                outcome.completeExceptionally(failure);
            } finally {
                workers.remove(Thread.currentThread());
            }
        };
        try {
            context.getWorkManager().doWork(new Task(attempt));
        } catch (WorkRejectedException busy) {
            return false;
        }
        try {
            return outcome.getNow(false);
        } catch (CompletionException e) {
            throw new ResourceException(String.valueOf(e.getCause()), e.getCause());
        }
    }

    /** Says whether the container's transaction, if there is one, committed. */
    boolean deliverAndAwaitCommit(Delivery delivery) throws ResourceException {
        AtomicBoolean committed = new AtomicBoolean(!transacted);
        if (transacted) {
            delivery.beforeTheBean(() -> context.getTransactionSynchronizationRegistry()
                    .registerInterposedSynchronization(new Outcome(committed)));
        }
        deliver(delivery);
        return committed.get();
    }

    private record Outcome(AtomicBoolean committed) implements Synchronization {
        @Override
        public void beforeCompletion() {}

        @Override
        public void afterCompletion(int status) {
            committed.set(status == Status.STATUS_COMMITTED);
        }
    }

    boolean isOnThisThread() {
        return workers.contains(Thread.currentThread());
    }

    void retire() {
        retired.countDown();
    }

    boolean isRetired() {
        return retired.getCount() == 0;
    }

    private static String nameOf(MessageEndpointFactory endpoints) {
        Class<?> type = endpoints.getEndpointClass();
        return type == null ? endpoints.getActivationName() : type.getName();
    }

    @Override
    public String toString() {
        return nameOf(endpoints);
    }
}
