package io.turnout.compatibility.frameworks;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.config.JmsListenerContainerFactory;
import org.springframework.jms.config.JmsListenerEndpointRegistry;
import org.springframework.jms.config.SimpleJmsListenerContainerFactory;
import org.springframework.jms.connection.JmsTransactionManager;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.messaging.handler.annotation.Header;

class JmsListenerTest extends BrokerFixture {
    private final Heard heard = new Heard();

    /** Sends each order on, and then fails on those that are marked. */
    class Relay {
        @JmsListener(destination = "orders")
        void relay(String order, @Header("JMSXDeliveryCount") int delivery, Session session) throws JMSException {
            heard.add(order + " " + delivery);
            session.createProducer(session.createQueue("relayed")).send(session.createTextMessage(order));
            if (order.equals("flaky") && delivery < 3) {
                throw new IllegalStateException("not this time");
            }
        }
    }

    class FourAtOnce {
        private final CyclicBarrier together = new CyclicBarrier(4);

        @JmsListener(destination = "jobs", concurrency = "4")
        void work(String job) throws Exception {
            together.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            heard.add(job);
        }
    }

    class Elastic {
        @JmsListener(destination = "jobs", concurrency = "1-4")
        void work(String job, @Header("JMSXDeliveryCount") int delivery) {
            heard.add(delivery == 1 ? job : job + " again");
        }
    }

    class Subscriber {
        @JmsListener(destination = "prices", selector = "region = 'eu'", subscription = "audit")
        void hear(String price) {
            heard.add(price);
        }
    }

    @ParameterizedTest
    @EnumSource(Pooling.class)
    void aTransactedListenerThatThrowsUndoesItsSendAndGetsTheMessageAgain(Pooling pooling) {
        ConnectionFactory factory = factory(pooling);
        DefaultJmsListenerContainerFactory containers = containers(factory);
        containers.setSessionTransacted(true);

        relaysEachOrderOnce(factory, containers);
    }

    /** With a transaction manager, the container makes a session and a consumer for each poll. */
    @ParameterizedTest
    @EnumSource(Pooling.class)
    void soDoesOneUnderATransactionManager(Pooling pooling) {
        ConnectionFactory factory = factory(pooling);
        DefaultJmsListenerContainerFactory containers = containers(factory);
        containers.setTransactionManager(new JmsTransactionManager(factory));

        relaysEachOrderOnce(factory, containers);
    }

    @ParameterizedTest
    @EnumSource(Pooling.class)
    void soDoesOneThatTheProviderCalls(Pooling pooling) {
        ConnectionFactory factory = factory(pooling);
        SimpleJmsListenerContainerFactory containers = new SimpleJmsListenerContainerFactory();
        containers.setConnectionFactory(factory);
        containers.setSessionTransacted(true);

        relaysEachOrderOnce(factory, containers);
    }

    private void relaysEachOrderOnce(ConnectionFactory factory, JmsListenerContainerFactory<?> containers) {
        JmsTemplate template = template(factory);
        template.convertAndSend("orders", "flaky");
        template.convertAndSend("orders", "sound");

        AnnotationConfigApplicationContext application = listen(new Relay(), containers);

        assertThat(heard.atLeast(4), contains("flaky 1", "flaky 2", "flaky 3", "sound 1"));
        assertThat(template.receiveAndConvert("relayed"), is("flaky"));
        assertThat(template.receiveAndConvert("relayed"), is("sound"));
        application.close();
        assertThat(drain("orders"), empty());
    }

    @Test
    void aClientAcknowledgingListenerThatThrowsGetsTheMessageAgain() {
        DefaultJmsListenerContainerFactory containers = containers(factory(Pooling.NONE));
        containers.setSessionAcknowledgeMode(Session.CLIENT_ACKNOWLEDGE);
        listen(new Relay(), containers);

        template(factory(Pooling.NONE)).convertAndSend("orders", "flaky");

        assertThat(heard.atLeast(3), contains("flaky 1", "flaky 2", "flaky 3"));
    }

    @ParameterizedTest
    @EnumSource(Pooling.class)
    void withoutPrefetchConcurrentListenersShareABacklog(Pooling pooling) {
        ConnectionFactory factory = factory(pooling, "prefetch=0");
        numbers(8).forEach(job -> template(factory).convertAndSend("jobs", job));

        listen(new FourAtOnce(), containers(factory));

        assertThat(heard.atLeast(8), containsInAnyOrder(numbers(8).toArray()));
    }

    @Test
    void consumersThatComeAndGoNeitherLoseNorRepeatAMessage() {
        DefaultJmsListenerContainerFactory containers = containers(factory(Pooling.NONE));
        containers.setMaxMessagesPerTask(3);
        containers.setCacheLevel(DefaultMessageListenerContainer.CACHE_SESSION);
        listen(new Elastic(), containers);

        JmsTemplate template = template(factory(Pooling.SPRING_CACHE));
        numbers(100).forEach(job -> template.convertAndSend("jobs", job));

        assertThat(heard.atLeast(100), containsInAnyOrder(numbers(100).toArray()));
    }

    @ParameterizedTest
    @EnumSource(Pooling.class)
    void aDurableSubscriberGetsWhatWasPublishedWhileItsApplicationWasDown(Pooling pooling) {
        DefaultJmsListenerContainerFactory containers = containers(factory(pooling, "clientId=books"));
        containers.setSubscriptionDurable(true);
        subscribe(containers).close();

        publish("us", "1");
        publish("eu", "2");
        subscribe(containers);

        assertThat(heard.atLeast(1), contains("2"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twoApplicationsSplitASharedSubscription(boolean durable) {
        DefaultJmsListenerContainerFactory containers = containers(factory(Pooling.POOLED_JMS));
        containers.setSubscriptionShared(true);
        containers.setSubscriptionDurable(durable);
        AnnotationConfigApplicationContext first = subscribe(containers);
        subscribe(containers);

        numbers(10).forEach(price -> publish("eu", price));
        first.close();
        publish("eu", "10");

        assertThat(heard.atLeast(11), containsInAnyOrder(numbers(11).toArray()));
    }

    private AnnotationConfigApplicationContext subscribe(DefaultJmsListenerContainerFactory containers) {
        AnnotationConfigApplicationContext application = listen(new Subscriber(), containers);
        for (var container :
                application.getBean(JmsListenerEndpointRegistry.class).getListenerContainers()) {
            await().until(((DefaultMessageListenerContainer) container)::isRegisteredWithDestination);
        }
        return application;
    }

    private void publish(String region, String price) {
        try (JMSContext context = factory(Pooling.NONE).createContext()) {
            context.createProducer().setProperty("region", region).send(context.createTopic("prices"), price);
        }
    }
}
