package io.turnout.spring;

import jakarta.jms.ConnectionFactory;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.transaction.jta.JtaTransactionManager;

/** Warns of configuration that has no effect, which is what a half-finished change of provider leaves behind. */
record IdleSettings(Environment environment, ListableBeanFactory beans) {
    private static final Logger LOG = System.getLogger("io.turnout.spring");

    void log() {
        if (namesOf(Factories.class).isEmpty()) {
            if (environment.containsProperty("turnout.url")) {
                warn("The turnout.* properties are not applied, because the application has its own ConnectionFactory: "
                        + String.join(", ", namesOf(ConnectionFactory.class)) + ". Remove that bean to use them");
            }
            return;
        }
        for (String prefix : List.of("spring.activemq", "spring.artemis", "ibm.mq", "amqphub.amqp10jms")) {
            if (hasPropertiesUnder(prefix)) {
                warn("The " + prefix + ".* properties have no effect, because Turnout is the JMS provider. Move them to"
                        + " turnout.*, or set turnout.enabled=false");
            }
        }
        boolean xa = beans.containsBean("xaJmsConnectionFactory");
        if (xa && beans.getBean(TurnoutProperties.class).pool().enabled()) {
            warn("The turnout.pool.* properties have no effect under JTA. Use the transaction manager's own pool");
        }
        if (!xa && !namesOf(JtaTransactionManager.class).isEmpty()) {
            warn("Messages do not take part in JTA transactions, because there is no XAConnectionFactoryWrapper bean."
                    + " Add your transaction manager's Spring Boot starter");
        }
    }

    private boolean hasPropertiesUnder(String prefix) {
        Bindable<Map<String, Object>> anything = Bindable.mapOf(String.class, Object.class);
        return Binder.get(environment).bind(prefix, anything).isBound();
    }

    private List<String> namesOf(Class<?> type) {
        return List.of(beans.getBeanNamesForType(type, true, false));
    }

    private static void warn(String text) {
        LOG.log(Level.WARNING, text);
    }
}
