package io.turnout.spring;

import static io.turnout.spring.Applications.roundTrip;
import static io.turnout.spring.Applications.template;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.jms.TurnoutConnectionFactory;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jms.core.JmsTemplate;

@Tag("interop")
class EmbeddedTest {
    @RegisterExtension
    final Applications applications = new Applications();

    @Test
    void applicationsSideBySideDoNotSeeEachOthersMessages() {
        var first = applications.start("turnout.url=embedded:");
        var second = applications.start("turnout.url=embedded:");

        template(first).convertAndSend("orders", "first");
        template(second).convertAndSend("orders", "second");

        assertThat(template(second).receiveAndConvert("orders"), is("second"));
        second.close();
        assertThat(template(first).receiveAndConvert("orders"), is("first"));
    }

    @Test
    void testsChangeOnlyTheUrlOfAnApplicationThatHasALoginAndTls() {
        var application = applications.start(
                "turnout.url=embedded:",
                "turnout.user=app",
                "turnout.password=${NO_SUCH_PASSWORD}",
                "turnout.ssl.trust-store=absent.pem");

        assertThat(roundTrip(application, "tea"), is("tea"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"spring.jms.cache.enabled=true", "spring.jms.cache.enabled=false", "turnout.pool.enabled=true"})
    void closingTheContextLeavesNoThreadAndKeepsTheMessages(String form, @TempDir Path data) throws Exception {
        var application = applications.start(Orders.class, "turnout.url=embedded:" + data, form);
        template(application).convertAndSend("orders", "tea");
        template(application).convertAndSend("kept", "coffee");
        application.getBean(Orders.class).received.take();

        application.close();

        await().until(Applications::turnoutThreads, empty());
        assertThat(applications.log(), not(containsString("WARN")));
        try (var factory = new TurnoutConnectionFactory("embedded:" + data)) {
            assertThat(new JmsTemplate(factory).receiveAndConvert("kept"), is("coffee"));
        }
    }

    @Test
    void aBrokerThatCannotStartStopsEvenALazyApplication() throws Exception {
        int taken = applications.broker().port();

        assertThrows(
                RuntimeException.class,
                () -> applications.start(
                        "turnout.url=embedded:?port=" + taken, "spring.main.lazy-initialization=true"));

        assertThat(applications.log(), containsString("Cannot listen on 127.0.0.1:" + taken));
    }
}
