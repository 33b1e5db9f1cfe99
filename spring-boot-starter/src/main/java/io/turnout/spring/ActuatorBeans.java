package io.turnout.spring;

import java.util.Locale;
import org.springframework.boot.actuate.endpoint.SanitizableData;
import org.springframework.boot.actuate.endpoint.SanitizingFunction;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** What the actuator shows. The health indicator's name makes it take the place of Boot's own {@code jms}. */
final class ActuatorBeans {
    private ActuatorBeans() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator.class)
    @Import(BrokerProbe.class)
    static class HealthOnBoot3 {
        @Bean
        @org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator("jms")
        @ConditionalOnMissingBean(name = {"jmsHealthIndicator", "jmsHealthContributor"})
        org.springframework.boot.actuate.health.HealthIndicator jmsHealthIndicator(BrokerProbe probe) {
            return () -> {
                BrokerProbe.Verdict verdict = probe.check();
                return org.springframework.boot.actuate.health.Health.status(verdict.status())
                        .withDetails(verdict.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ConditionalOnEnabledHealthIndicator.class)
    @Import(BrokerProbe.class)
    static class HealthOnBoot4 {
        @Bean
        @ConditionalOnEnabledHealthIndicator("jms")
        @ConditionalOnMissingBean(name = {"jmsHealthIndicator", "jmsHealthContributor"})
        HealthIndicator jmsHealthIndicator(BrokerProbe probe) {
            return () -> {
                BrokerProbe.Verdict verdict = probe.check();
                return Health.status(verdict.status())
                        .withDetails(verdict.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(SanitizingFunction.class)
    static class Secrets {
        @Bean
        SanitizingFunction turnoutSecrets() {
            return data -> isSecret(data) ? data.withValue(SanitizableData.SANITIZED_VALUE) : data;
        }

        private static boolean isSecret(SanitizableData data) {
            String key = data.getKey().toLowerCase(Locale.ROOT);
            String value = String.valueOf(data.getValue());
            return key.matches("turnout[._].*password")
                    || (key.matches("turnout[._]url") && (value.contains("@") || value.contains("Password")));
        }
    }
}
