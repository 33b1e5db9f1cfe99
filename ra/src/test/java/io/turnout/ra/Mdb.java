package io.turnout.ra;

import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.transaction.Status;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAResource;

/** A deployed bean, and the container's part of each delivery. */
final class Mdb implements MessageEndpointFactory {
    interface Body {
        void run(String text) throws Exception;
    }

    final TurnoutActivationSpec spec = new TurnoutActivationSpec();

    /** Each delivery as its text and count, such as {@code a1}, once its transaction has ended. */
    final List<String> deliveries = new CopyOnWriteArrayList<>();

    final AtomicInteger endpointsInUse = new AtomicInteger();
    final AtomicInteger refusals = new AtomicInteger();
    final AtomicInteger missedEnlistments = new AtomicInteger();
    volatile boolean transacted = true;
    volatile Body body = text -> {};
    private final TurnoutResourceAdapter adapter;

    /** The properties are {@code name=value}, set as a server sets them. */
    Mdb(TurnoutResourceAdapter adapter, String... properties) throws ReflectiveOperationException {
        this.adapter = adapter;
        for (String property : properties) {
            String[] parts = property.split("=", 2);
            String setter = "set" + Character.toUpperCase(parts[0].charAt(0)) + parts[0].substring(1);
            spec.getClass().getMethod(setter, String.class).invoke(spec, parts[1]);
        }
    }

    Mdb deploy() throws ResourceException {
        spec.setResourceAdapter(adapter);
        spec.validate();
        adapter.endpointActivation(this, spec);
        return this;
    }

    void undeploy() {
        adapter.endpointDeactivation(this, spec);
    }

    private static boolean takeOne(AtomicInteger count) {
        return count.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
    }

    @Override
    public MessageEndpoint createEndpoint(XAResource resource) throws UnavailableException {
        if (takeOne(refusals)) {
            throw new UnavailableException("no instance is free");
        }
        endpointsInUse.incrementAndGet();
        return new Endpoint(resource);
    }

    @Override
    public MessageEndpoint createEndpoint(XAResource resource, long timeout) throws UnavailableException {
        return createEndpoint(resource);
    }

    @Override
    public boolean isDeliveryTransacted(Method method) {
        return transacted;
    }

    @Override
    public String getActivationName() {
        return "same-for-all";
    }

    @Override
    public Class<?> getEndpointClass() {
        return Mdb.class;
    }

    private final class Endpoint implements MessageEndpoint, MessageListener {
        private final XAResource resource;
        private String delivery;

        Endpoint(XAResource resource) {
            this.resource = resource;
        }

        @Override
        public void beforeDelivery(Method method) throws ResourceException {
            try {
                if (transacted) {
                    Server.TRANSACTIONS.begin();
                    if (resource != null && !takeOne(missedEnlistments)) {
                        Server.TRANSACTIONS.getTransaction().enlistResource(resource);
                    }
                }
            } catch (Exception e) {
                throw new ResourceException(e);
            }
        }

        @Override
        public void onMessage(Message message) {
            boolean failed = true;
            try {
                delivery = message.getBody(String.class) + message.getIntProperty("JMSXDeliveryCount");
                body.run(message.getBody(String.class));
                failed = false;
            } catch (Exception e) {
                throw new IllegalStateException(e);
            } finally {
                if (failed && transacted) {
                    new Services().getTransactionSynchronizationRegistry().setRollbackOnly();
                }
            }
        }

        @Override
        public void afterDelivery() throws ResourceException {
            try {
                if (Server.TRANSACTIONS.getStatus() == Status.STATUS_ACTIVE) {
                    Server.TRANSACTIONS.commit();
                } else if (transacted) {
                    Server.TRANSACTIONS.rollback();
                }
            } catch (Exception e) {
                throw new ResourceException(e);
            } finally {
                if (delivery != null) {
                    deliveries.add(delivery);
                }
            }
        }

        @Override
        public void release() {
            endpointsInUse.decrementAndGet();
        }
    }
}
