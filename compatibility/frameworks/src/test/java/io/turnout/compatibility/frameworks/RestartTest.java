package io.turnout.compatibility.frameworks;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import jakarta.jms.ConnectionFactory;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.apache.camel.ProducerTemplate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.core.JmsTemplate;

/** A broker restarts under running applications. */
class RestartTest extends BrokerFixture {
    private final Heard heard = new Heard();
    private final Heard alarms = new Heard();

    class Workers {
        @JmsListener(destination = "jobs", concurrency = "2")
        void work(String job) {
            heard.add(job);
        }
    }

    private JmsTemplate startWorkers(ConnectionFactory factory) {
        DefaultJmsListenerContainerFactory containers = containers(factory);
        containers.setSessionTransacted(true);
        containers.setExceptionListener(failure -> alarms.add(failure.toString()));
        listen(new Workers(), containers);
        JmsTemplate template = template(factory);
        template.convertAndSend("jobs", "before");
        heard.atLeast(1);
        return template;
    }

    @ParameterizedTest
    @EnumSource(Pooling.class)
    void listenersResumeAndNobodyIsAlarmed(Pooling pooling) throws Exception {
        ConnectionFactory factory = factory(pooling);
        DefaultJmsListenerContainerFactory containers = containers(factory);
        containers.setExceptionListener(failure -> alarms.add(failure.toString()));
        listen(new Shouter(), containers);
        JmsTemplate template = template(factory);
        assertThat(Shouter.ask(template, "before"), is("BEFORE"));

        restartBroker();

        assertThat(Shouter.ask(template, "after"), is("AFTER"));
        assertThat(alarms.soFar(), empty());
    }

    @ParameterizedTest
    @EnumSource(Pooling.class)
    void whenTheClientGivesUpTheFrameworksHearOfItAndConnectAgain(Pooling pooling) throws Exception {
        JmsTemplate template = startWorkers(factory(pooling, "reconnectTimeout=100"));

        stopBroker();
        assertThat(alarms.atLeast(1).get(0), containsString("could not be restored"));
        startBroker();

        await().ignoreExceptions().untilAsserted(() -> template.convertAndSend("jobs", "after"));
        await().until(() -> heard.soFar().contains("after"));
    }

    @ParameterizedTest
    @ValueSource(strings = {CamelTest.TEMPORARY_REPLIES, CamelTest.SHARED_REPLIES, CamelTest.EXCLUSIVE_REPLIES})
    void camelsRequestAndReplyResumes(String endpoint) throws Exception {
        camel(factory(Pooling.POOLED_JMS), CamelTest::echo);
        ProducerTemplate caller = camel(factory(Pooling.POOLED_JMS), routes -> {});
        assertThat(caller.requestBody(endpoint, "before"), is("echo before"));

        restartBroker();

        assertThat(caller.requestBody(endpoint, "after"), is("echo after"));
    }

    /** The service is back first, and answers to a temporary queue whose owner has not yet returned, so it rolls back. */
    @Test
    void aTransactedServiceStillAnswersTheRequestThatItWasWorkingOn() throws Exception {
        CountDownLatch restarted = new CountDownLatch(1);
        camel(
                factory(Pooling.POOLED_JMS, "maxReconnectDelay=50"),
                routes -> routes.from("jms:queue:echo?transacted=true")
                        .process(exchange -> {
                            heard.add("request");
                            restarted.await();
                        })
                        .transform()
                        .simple("echo ${body}"));
        ProducerTemplate caller = camel(factory(Pooling.POOLED_JMS, "reconnectDelay=500"), routes -> {});
        Future<Object> reply = caller.asyncRequestBody(CamelTest.TEMPORARY_REPLIES, "during");
        heard.atLeast(1);

        restartBroker();
        restarted.countDown();

        assertThat(reply.get(), is("echo during"));
    }
}
