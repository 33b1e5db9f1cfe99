package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.access.Authorizer;
import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.access.Rights;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.internal.mapping.WireNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the queues that a publication reaches, each once. It changes nothing. */
public final class Routing {
    /** Why a subscription turns down what its bindings have let through. */
    public enum Objection {
        NO_LOCAL,
        SELECTOR,
        PERMISSION
    }

    /** Is told the steps of one walk. */
    public interface Observer {
        default void passed(Exchange exchange) {}

        /** The router has matched the binding. It is followed unless its own selector objects. */
        default void matched(Link link, boolean followed) {}

        default void fellBack(Exchange from, String alternate) {}

        default void objected(QueueNode subscription, Objection objection) {}
    }

    private static final Observer NOBODY = new Observer() {};

    private final VirtualHost host;
    private final Authorizer authorizer;
    private long visits;

    Routing(VirtualHost host, Authorizer authorizer) {
        this.host = host;
        this.authorizer = authorizer;
    }

    public List<Queue> route(Publication publication) {
        String exchangeName = publication.address().exchange();
        if (exchangeName.isEmpty() && publication.extraKeys().isEmpty()) {
            QueueNode node = host.queues().find(publication.address().routingKey());
            return node == null ? List.of() : List.of(node.queue());
        }
        return route(publication, NOBODY);
    }

    public List<Queue> route(Publication publication, Observer observer) {
        Run run = new Run(publication, ++visits, observer);
        run.enter(publication.address().exchange());
        for (Exchange exchange = run.pending.poll(); exchange != null; exchange = run.pending.poll()) {
            run.pass(exchange);
        }
        return run.queues;
    }

    /** One publication's walk through the exchanges. */
    private final class Run implements Consumer<Link> {
        private final Publication publication;
        private final long visit;
        private final Observer observer;
        private final List<Queue> queues = new ArrayList<>(2);
        private final ArrayDeque<Exchange> pending = new ArrayDeque<>(2);
        private boolean matched;

        Run(Publication publication, long visit, Observer observer) {
            this.observer = observer;
            this.publication = publication;
            this.visit = visit;
        }

        void enter(String exchangeName) {
            if (exchangeName.isEmpty()) {
                reachByName(publication.address().routingKey());
                publication.extraKeys().forEach(this::reachByName);
            } else {
                Exchange exchange = host.exchanges().find(exchangeName);
                if (exchange != null) {
                    reach(exchange);
                }
            }
        }

        void pass(Exchange exchange) {
            observer.passed(exchange);
            matched = false;
            String routingKey = publication.address().routingKey();
            follow(exchange, routingKey);
            for (String key : publication.extraKeys()) {
                follow(exchange, key);
            }
            if (!matched && exchange.alternate != null && !Temporaries.isTopic(exchange.name(), routingKey)) {
                observer.fellBack(exchange, exchange.alternate);
                enter(exchange.alternate);
            }
        }

        /** Anyone may publish to a temporary topic, so it reaches only those who have named it. */
        private void follow(Exchange exchange, String key) {
            if (Temporaries.isTopic(exchange.name(), key)) {
                exchange.router.route(key, publication, link -> {
                    if (link.key().equals(key)) {
                        accept(link);
                    }
                });
            } else {
                exchange.router.route(key, publication, this);
            }
        }

        @Override
        public void accept(Link link) {
            boolean followed = link.selector == null || link.selector.matches(publication);
            observer.matched(link, followed);
            if (followed) {
                matched = true;
                reach(link.target());
            }
        }

        private void reachByName(String queueName) {
            QueueNode node = host.queues().find(queueName);
            if (node != null) {
                reach(node);
            }
        }

        private void reach(Node node) {
            if (node.visit == visit) {
                return;
            }
            node.visit = visit;
            if (node instanceof Exchange exchange) {
                pending.add(exchange);
            } else if (node instanceof QueueNode queue
                    && (queue.subscription == null || wants(queue, queue.subscription))) {
                queues.add(queue.queue());
            }
        }

        private boolean wants(QueueNode node, Subscription subscription) {
            Objection objection = objectionOf(node, subscription);
            if (objection != null) {
                observer.objected(node, objection);
            }
            return objection == null;
        }

        private @Nullable Objection objectionOf(QueueNode node, Subscription subscription) {
            if (subscription.noLocal() && isLocal(node, subscription)) {
                return Objection.NO_LOCAL;
            }
            if (subscription.selector() != null && !subscription.selector().matches(publication)) {
                return Objection.SELECTOR;
            }
            return mayRead(subscription) ? null : Objection.PERMISSION;
        }

        private boolean isLocal(QueueNode node, Subscription subscription) {
            if (node.owner != null) {
                return node.owner == publication.owner();
            }
            return subscription.clientId() != null && subscription.clientId().equals(publication.clientId());
        }

        /** A wildcard lets through only the topics that its subscriber could have named, and no temporary one. */
        private boolean mayRead(Subscription subscription) {
            String topic = publication.address().routingKey();
            if (topic.equals(subscription.routingKey())) {
                return true;
            }
            return !topic.startsWith(WireNames.TEMPORARY_TOPIC_PREFIX)
                    && new Rights(authorizer, subscription.user(), host.name())
                            .mayUseTopic(Permission.READ, subscription.exchange(), topic);
        }
    }
}
