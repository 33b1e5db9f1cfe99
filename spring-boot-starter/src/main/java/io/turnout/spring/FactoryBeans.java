package io.turnout.spring;

import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.ConnectionFactory;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.jms.XAConnectionFactoryWrapper;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.Environment;
import org.springframework.jms.connection.CachingConnectionFactory;

/** The forms of the {@code jmsConnectionFactory} bean. The first that applies is taken. */
final class FactoryBeans {
    private FactoryBeans() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(XAConnectionFactoryWrapper.class)
    @ConditionalOnBean(XAConnectionFactoryWrapper.class)
    static class Xa {
        @Primary
        @Bean({"jmsConnectionFactory", "xaJmsConnectionFactory"})
        ConnectionFactory jmsConnectionFactory(Factories factories, XAConnectionFactoryWrapper wrapper)
                throws Exception {
            return wrapper.wrapConnectionFactory(factories.xa());
        }

        @Bean(destroyMethod = "")
        TurnoutConnectionFactory nonXaJmsConnectionFactory(Factories factories) {
            return factories.plain();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(JmsPoolConnectionFactory.class)
    @ConditionalOnFlag(name = "turnout.pool.enabled", byDefault = false)
    @ConditionalOnMissingBean(ConnectionFactory.class)
    static class Pooled {
        @Bean(destroyMethod = "stop")
        JmsPoolConnectionFactory jmsConnectionFactory(Factories factories, TurnoutProperties properties) {
            TurnoutProperties.Pool settings = properties.pool();
            JmsPoolConnectionFactory pool = new JmsPoolConnectionFactory();
            pool.setConnectionFactory(factories.plain());
            pool.setMaxConnections(settings.maxConnections());
            pool.setMaxSessionsPerConnection(settings.maxSessionsPerConnection());
            pool.setBlockIfSessionPoolIsFull(settings.blockIfFull());
            pool.setBlockIfSessionPoolIsFullTimeout(
                    settings.blockIfFullTimeout().toMillis());
            pool.setConnectionIdleTimeout(Math.toIntExact(settings.idleTimeout().toMillis()));
            pool.setConnectionCheckInterval(
                    settings.timeBetweenExpirationCheck().toMillis());
            pool.setUseAnonymousProducers(settings.useAnonymousProducers());
            return pool;
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnFlag(name = "turnout.pool.enabled", byDefault = false)
    @ConditionalOnMissingBean(ConnectionFactory.class)
    static class PoolMissing {
        @Bean
        ConnectionFactory jmsConnectionFactory() {
            throw new BadSetting(
                    "turnout.pool.enabled is true, but there is no pool on the class path",
                    "Add the dependency org.messaginghub:pooled-jms");
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnFlag(name = "spring.jms.cache.enabled", byDefault = true)
    @ConditionalOnMissingBean(ConnectionFactory.class)
    static class Cached {
        @Bean
        CachingConnectionFactory jmsConnectionFactory(Factories factories, Environment environment) {
            CachingConnectionFactory cache = new CachingConnectionFactory(factories.plain());
            // JmsProperties has these, but in a different package in each Boot.
            Binder binder = Binder.get(environment);
            cache.setCacheConsumers(
                    binder.bind("spring.jms.cache.consumers", Boolean.class).orElse(false));
            binder.bind("spring.jms.cache.producers", Boolean.class).ifBound(cache::setCacheProducers);
            binder.bind("spring.jms.cache.session-cache-size", Integer.class).ifBound(cache::setSessionCacheSize);
            return cache;
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnMissingBean(ConnectionFactory.class)
    static class Plain {
        @Bean(destroyMethod = "")
        TurnoutConnectionFactory jmsConnectionFactory(Factories factories) {
            return factories.plain();
        }
    }
}
