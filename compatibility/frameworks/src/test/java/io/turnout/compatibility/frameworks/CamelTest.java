package io.turnout.compatibility.frameworks;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import jakarta.jms.Message;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CamelTest extends BrokerFixture {
    static final String TEMPORARY_REPLIES = "jms:queue:echo";
    static final String SHARED_REPLIES = "jms:queue:echo?replyTo=replies&replyToType=Shared";
    static final String EXCLUSIVE_REPLIES = "jms:queue:echo?replyTo=replies&replyToType=Exclusive";

    static void echo(RouteBuilder routes) {
        routes.from("jms:queue:echo?concurrentConsumers=2").transform().simple("echo ${body}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TEMPORARY_REPLIES,
                SHARED_REPLIES,
                EXCLUSIVE_REPLIES,
                TEMPORARY_REPLIES + "?useMessageIDAsCorrelationID=true"
            })
    void concurrentRequestsEachGetTheirOwnReply(String endpoint) throws Exception {
        ProducerTemplate camel = camel(factory(Pooling.POOLED_JMS), CamelTest::echo);

        assertEchoes(List.of(camel), endpoint);
    }

    /** Camel changes its selector with each request, and Spring's cache keeps the consumers of the old ones open. */
    @ParameterizedTest
    @CsvSource({"NONE, ''", "POOLED_JMS, ''", "SPRING_CACHE, prefetch=0"})
    void twoApplicationsShareOneReplyQueue(Pooling pooling, String options) throws Exception {
        ProducerTemplate first = camel(factory(pooling, options), CamelTest::echo);
        ProducerTemplate second = camel(factory(pooling, options), routes -> {});

        assertEchoes(List.of(first, second), SHARED_REPLIES);
    }

    private static void assertEchoes(List<ProducerTemplate> callers, String endpoint) throws Exception {
        List<CompletableFuture<String>> replies = IntStream.range(0, 20)
                .mapToObj(n -> callers.get(n % callers.size()).asyncRequestBody(endpoint, "call " + n, String.class))
                .toList();
        for (int n = 0; n < replies.size(); n++) {
            assertThat(replies.get(n).get(), is("echo call " + n));
        }
    }

    @Test
    void camelCallsASpringListener() throws Exception {
        listen(new Shouter(), containers(factory(Pooling.NONE)));
        ProducerTemplate camel = camel(factory(Pooling.POOLED_JMS), routes -> {});

        assertThat(camel.requestBody("jms:queue:" + Shouter.QUEUE, "hello"), is("HELLO"));
    }

    /** Camel copies every property of the message that it received, the provider's own among them. */
    @Test
    void aTransactedRouteForwardsOnceAndTheCopyStartsItsOwnCount() throws Exception {
        ProducerTemplate camel = camel(
                factory(Pooling.POOLED_JMS),
                routes -> routes.from("jms:queue:in?transacted=true")
                        .to("jms:queue:out?transacted=true")
                        .filter(routes.header("JMSXDeliveryCount").isLessThan(3))
                        .throwException(new IllegalStateException("not this time")));

        camel.sendBodyAndHeaders("jms:queue:in", "a", Map.of("JMSXGroupID", "g", "JMSType", "order", "tenant-id", 7));

        Message forwarded = template(factory(Pooling.NONE)).receive("out");
        assertThat(forwarded.getIntProperty("JMSXDeliveryCount"), is(1));
        assertThat(forwarded.getStringProperty("JMSXGroupID"), is("g"));
        assertThat(forwarded.getJMSType(), is("order"));
        assertThat(forwarded.getObjectProperty("tenant_HYPHEN_id"), is(7));
        assertThat(drain("out"), empty());
    }
}
