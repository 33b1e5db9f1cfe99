package io.turnout.compatibility.frameworks;

import jakarta.jms.ConnectionFactory;
import java.util.function.Consumer;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.jms.connection.CachingConnectionFactory;

/** What applications put between a framework and the provider's connection factory. */
enum Pooling {
    NONE,
    SPRING_CACHE,
    POOLED_JMS;

    ConnectionFactory around(ConnectionFactory target, Consumer<AutoCloseable> closeLater) {
        return switch (this) {
            case NONE -> target;
            case SPRING_CACHE -> {
                CachingConnectionFactory cache = new CachingConnectionFactory(target);
                closeLater.accept(cache::destroy);
                yield cache;
            }
            case POOLED_JMS -> {
                JmsPoolConnectionFactory pool = new JmsPoolConnectionFactory();
                pool.setConnectionFactory(target);
                closeLater.accept(pool::stop);
                yield pool;
            }
        };
    }
}
