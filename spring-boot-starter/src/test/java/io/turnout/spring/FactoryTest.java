package io.turnout.spring;

import static io.turnout.spring.Applications.roundTrip;
import static io.turnout.spring.Applications.template;
import static io.turnout.spring.Applications.urlOf;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.arrayContaining;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.ConnectionFactory;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jms.config.JmsListenerEndpointRegistry;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class FactoryTest {
    @RegisterExtension
    final Applications applications = new Applications();

    @Test
    void springsCacheIsTheDefaultAndTakesItsUsualProperties() {
        var application = applications.start(
                "turnout.url=embedded:", "spring.jms.cache.session-cache-size=7", "spring.jms.cache.producers=false");
        var cache = application.getBean(CachingConnectionFactory.class);

        assertThat(cache.getSessionCacheSize(), is(7));
        assertThat(cache.isCacheProducers(), is(false));
        assertThat(cache.isCacheConsumers(), is(false));
        assertThat(cache.getTargetConnectionFactory().getClass(), is(TurnoutConnectionFactory.class));
        assertThat(roundTrip(application, "tea"), is("tea"));
        assertThat(applications.log(), not(containsString("WARN")));
    }

    @Test
    void withoutTheCacheListenersAndTemplatesTakeSpringsPropertiesToo() throws Exception {
        var application = applications.start(
                Orders.class,
                urlOf(applications.broker()),
                "spring.jms.cache.enabled=false",
                "spring.jms.pub-sub-domain=true",
                "spring.jms.subscription-durable=true",
                "spring.jms.client-id=shop");
        var listeners = application.getBean(JmsListenerEndpointRegistry.class);
        var container = (DefaultMessageListenerContainer)
                listeners.getListenerContainers().iterator().next();
        await().until(container::isRegisteredWithDestination);
        listeners.stop();

        template(application).convertAndSend("orders", "tea");
        listeners.start();

        assertThat(application.getBean(ConnectionFactory.class).getClass(), is(TurnoutConnectionFactory.class));
        assertThat(application.getBean(Orders.class).received.take(), is("tea"));
    }

    @Test
    void aDelayedMessageSentThroughThePoolOutlastsARestartAndComesOnceAndNotEarly(@TempDir Path data) throws Exception {
        BrokerConfig.Builder config = BrokerConfig.builder().dataDirectory(data);
        Broker broker = applications.broker(config.port(0));
        var application = applications.start(
                Orders.class,
                urlOf(broker),
                "turnout.pool.enabled=true",
                "turnout.pool.max-connections=2",
                "spring.jms.template.delivery-delay=2s");
        var received = application.getBean(Orders.class).received;

        long sent = System.currentTimeMillis();
        template(application).convertAndSend("orders", "late");
        broker.close();
        applications.broker(config.port(broker.port()));

        assertThat(received.take(), is("late"));
        assertThat(System.currentTimeMillis() - sent, greaterThanOrEqualTo(2000L));
        new JmsTemplate(application.getBean(ConnectionFactory.class)).convertAndSend("orders", "next");
        assertThat(received.take(), is("next"));
        assertThat(application.getBean(JmsPoolConnectionFactory.class).getMaxConnections(), is(2));
        application.close();
    }

    @Test
    void underJtaASendFollowsItsTransactionAndTheOtherFactoryDoesNot(@TempDir Path logs) {
        var application = applications.start(
                "turnout.url=embedded:", "spring.autoconfigure.exclude=", "narayana.log-dir=" + logs);
        var transactions = new TransactionTemplate(application.getBean(JtaTransactionManager.class));
        var outside = new JmsTemplate(application.getBean("nonXaJmsConnectionFactory", ConnectionFactory.class));

        transactions.executeWithoutResult(transaction -> {
            template(application).convertAndSend("orders", "rolled back");
            outside.convertAndSend("orders", "outside");
            transaction.setRollbackOnly();
        });
        transactions.executeWithoutResult(transaction -> template(application).convertAndSend("orders", "committed"));

        assertThat(outside.receiveAndConvert("orders"), is("outside"));
        assertThat(outside.receiveAndConvert("orders"), is("committed"));
    }

    static class BareJta {
        @Bean
        JtaTransactionManager transactionManager() {
            return new JtaTransactionManager(com.arjuna.ats.jta.UserTransaction.userTransaction());
        }
    }

    @Test
    void aJtaManagerThatCannotEnlistMessagesIsWarnedOf() {
        applications.start(BareJta.class, "turnout.url=embedded:");

        assertThat(applications.log(), containsString("Messages do not take part in JTA transactions"));
    }

    static class OwnFactory {
        @Bean
        ConnectionFactory ours() {
            return new TurnoutConnectionFactory("embedded:");
        }
    }

    @Test
    void anApplicationsOwnFactoryIsKeptAndTheUnusedUrlIsWarnedOf() {
        var application = applications.start(OwnFactory.class, "turnout.url=not even a URL");

        assertThat(application.getBeanNamesForType(ConnectionFactory.class), arrayContaining("ours"));
        assertThat(roundTrip(application, "tea"), is("tea"));
        assertThat(applications.log(), containsString("its own ConnectionFactory: ours"));
    }

    @Test
    void anotherProvidersStarterStandsBackAndItsSettingsAreWarnedOf() {
        var application = applications.start("turnout.url=embedded:", "spring.artemis.pool.enabled=true");

        assertThat(targetOf(application), instanceOf(TurnoutConnectionFactory.class));
        assertThat(applications.log(), containsString("The spring.artemis.* properties have no effect"));
    }

    @Test
    void turningTurnoutOffLeavesTheOtherProvider() {
        var application = applications.start("turnout.enabled=false");

        assertThat(targetOf(application).getClass().getName(), containsString("artemis"));
    }

    private static ConnectionFactory targetOf(ApplicationContext application) {
        return application.getBean(CachingConnectionFactory.class).getTargetConnectionFactory();
    }
}
