package io.turnout.spring;

import jakarta.jms.ConnectionFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/**
 * Gives the application a {@link ConnectionFactory} for {@code turnout.url}, unless it has one of its own. It goes
 * ahead of other providers' starters, which then stand back.
 */
@AutoConfiguration(
        afterName = {
            "org.springframework.boot.autoconfigure.jms.JndiConnectionFactoryAutoConfiguration",
            "org.springframework.boot.autoconfigure.transaction.jta.JtaAutoConfiguration",
            "org.springframework.boot.jms.autoconfigure.JndiConnectionFactoryAutoConfiguration",
            "org.springframework.boot.transaction.jta.autoconfigure.JtaAutoConfiguration",
            "com.atomikos.spring.AtomikosAutoConfiguration",
            "dev.snowdrop.boot.narayana.autoconfigure.NarayanaAutoConfiguration"
        },
        beforeName = {
            "org.springframework.boot.autoconfigure.jms.JmsAutoConfiguration",
            "org.springframework.boot.autoconfigure.jms.activemq.ActiveMQAutoConfiguration",
            "org.springframework.boot.autoconfigure.jms.artemis.ArtemisAutoConfiguration",
            "org.springframework.boot.jms.autoconfigure.JmsAutoConfiguration",
            "org.springframework.boot.activemq.autoconfigure.ActiveMQAutoConfiguration",
            "org.springframework.boot.artemis.autoconfigure.ArtemisAutoConfiguration",
            "com.ibm.mq.spring.boot.MQAutoConfiguration",
            "org.amqphub.spring.boot.jms.autoconfigure.AMQP10JMSAutoConfiguration"
        })
@ConditionalOnFlag(name = "turnout.enabled", byDefault = true)
public final class TurnoutAutoConfiguration {
    TurnoutAutoConfiguration() {}

    @Bean(initMethod = "log")
    @Lazy(false)
    IdleSettings turnoutIdleSettings(Environment environment, ListableBeanFactory beans) {
        return new IdleSettings(environment, beans);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnMissingBean(ConnectionFactory.class)
    @EnableConfigurationProperties(TurnoutProperties.class)
    @Import({
        FactoryBeans.Xa.class,
        FactoryBeans.Pooled.class,
        FactoryBeans.PoolMissing.class,
        FactoryBeans.Cached.class,
        FactoryBeans.Plain.class,
        ActuatorBeans.HealthOnBoot3.class,
        ActuatorBeans.HealthOnBoot4.class,
        ActuatorBeans.Secrets.class
    })
    static class Provider {
        @Bean(initMethod = "startEmbeddedBroker")
        @Lazy(false)
        Factories turnoutFactories(TurnoutProperties properties) {
            return new Factories(properties);
        }
    }
}
