package io.turnout.spring;

import static io.turnout.spring.Applications.roundTrip;
import static io.turnout.spring.Applications.urlOf;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.actuate.context.properties.ConfigurationPropertiesReportEndpoint;
import org.springframework.boot.actuate.env.EnvironmentEndpoint;
import org.springframework.context.ApplicationContext;
import org.springframework.expression.ExpressionParser;
import org.springframework.expression.spel.standard.SpelExpressionParser;

class ActuatorTest {
    @RegisterExtension
    final Applications applications = new Applications();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void healthFollowsTheBrokerWhileTheApplicationHoldsAConnectionAndItsClientId(boolean pooled) throws Exception {
        Broker broker = applications.broker();
        var application = applications.start(urlOf(broker) + "?clientId=shop", "turnout.pool.enabled=" + pooled);
        roundTrip(application, "tea");
        assertThat(health(application), is("UP {provider=Turnout}"));

        broker.close();
        assertThat(health(application), stringContainsInOrder("DOWN", "Cannot connect to amqp://127.0.0.1"));

        applications.broker(BrokerConfig.builder().port(broker.port()));
        assertThat(health(application), startsWith("UP"));
    }

    @Test
    void aSilentBrokerIsDownWithinTheDeadlineAndLeavesNoThread() throws Exception {
        var application =
                applications.start("turnout.url=amqp://127.0.0.1:" + silentPort(), "turnout.health.timeout=200ms");

        for (int check = 0; check < 3; check++) {
            assertThat(assertTimeout(Duration.ofSeconds(3), () -> health(application)), startsWith("DOWN"));
        }

        await().until(Applications::turnoutThreads, empty());
    }

    @Test
    @Tag("interop")
    void aSilentFirstHostLeavesTimeForTheSecond() throws Exception {
        String hosts = "127.0.0.1:" + silentPort() + ",127.0.0.1:"
                + applications.broker().port();

        var application = applications.start("turnout.url=amqp://" + hosts, "turnout.health.timeout=2s");

        assertThat(health(application), startsWith("UP"));
    }

    @Test
    void bootsSwitchTurnsTheIndicatorOff() {
        var application = applications.start("turnout.url=embedded:", "management.health.jms.enabled=false");

        assertThat(application.containsBean("jmsHealthIndicator"), is(false));
    }

    @Test
    @Tag("interop")
    void neitherEndpointsThatShowValuesNorTheDebugLogShowASecret() throws Exception {
        var application = applications.start(
                "turnout.url=amqp://app:s3cret@127.0.0.1:"
                        + applications.broker().port(),
                "turnout.password=s3cret",
                "turnout.prefetch=4711",
                "logging.level.io.turnout=trace",
                "logging.level.org.springframework.jms=trace",
                "management.endpoints.web.exposure.include=env,configprops,health",
                "management.endpoint.env.show-values=always",
                "management.endpoint.configprops.show-values=always");
        ObjectMapper json = new ObjectMapper();

        String environment = json.writeValueAsString(
                application.getBean(EnvironmentEndpoint.class).environment("turnout.*"));
        String properties = json.writeValueAsString(application
                .getBean(ConfigurationPropertiesReportEndpoint.class)
                .configurationPropertiesWithPrefix("turnout"));

        assertThat(List.of(environment, properties), everyItem(containsString("4711")));
        assertThat(health(application), stringContainsInOrder("DOWN", "JMSSecurityException"));
        assertThat(
                List.of(environment, properties, health(application), applications.log()),
                everyItem(not(containsString("s3cret"))));
    }

    /** The system completes connections to it, and nothing ever answers them. */
    private int silentPort() throws IOException {
        return applications
                .closing(new ServerSocket(0, 50, InetAddress.getLoopbackAddress()))
                .getLocalPort();
    }

    /** By an expression, since the endpoint's types differ between Boot 3 and 4. */
    private static String health(ApplicationContext application) {
        ExpressionParser parser = new SpelExpressionParser();
        Object health = parser.parseExpression("healthForPath('jms')").getValue(application.getBean("healthEndpoint"));
        return parser.parseExpression("status.code").getValue(health) + " "
                + parser.parseExpression("details").getValue(health);
    }
}
