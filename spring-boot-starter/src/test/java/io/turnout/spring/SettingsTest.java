package io.turnout.spring;

import static io.turnout.spring.Applications.roundTrip;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.hasValue;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import io.turnout.broker.TlsConfig;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.ConnectionFactory;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.jms.JmsException;

@Tag("interop")
class SettingsTest {
    @RegisterExtension
    final Applications applications = new Applications();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spring.artemis.password=s3cret                                     | turnout.url is not set
            turnout.url=                                                       | turnout.url is not set
            turnout.url=amqp://app:s3cret@${NO_SUCH_HOST}                      | placeholder without a value
            turnout.url=tcp://127.0.0.1:61616 turnout.password=s3cret          | amqp://127.0.0.1:5672
            turnout.url=amqp://app:s3cret@127.0.0.1 turnout.prefetch=-1        | option 'prefetch' needs a whole number
            turnout.url=amqp://127.0.0.1 turnout.ssl.key-store-password=s3cret | applies only to amqps://
            turnout.url=embedded: turnout.pasword=s3cret                       | Turnout has no property turnout.pasword
            turnout.url=embedded: turnout.pool.enabled=ture                    | turnout.pool.enabled
            turnout.url=embedded: turnout.health.timeout=0                     | turnout.health.timeout is out of range
            """)
    void aBadSettingStopsTheApplicationWithAReportThatHoldsNoSecret(String properties, String report) {
        assertThrows(RuntimeException.class, () -> applications.start(properties.split(" ", -1)));

        assertThat(applications.log(), stringContainsInOrder("APPLICATION FAILED TO START", report));
        assertThat(applications.log(), not(containsString("s3cret")));
    }

    @Test
    void propertiesTakeThePlaceOfTheUrlsLoginAndOptions() throws Exception {
        Broker broker = applications.broker(BrokerConfig.builder().port(0).firstAdministrator("app", "p@ss/w&rd"));
        var application = applications.start(
                "turnout.url=amqp://nobody:wrong@127.0.0.1:" + broker.port() + "?sendTimeout=5&heartbeat=9",
                "turnout.user=app",
                "turnout.password=p@ss/w&rd",
                "turnout.send-timeout=1m",
                "turnout.allowed-classes=com.acme.**,io.turnout.spring.*",
                "spring.jms.cache.enabled=false");

        assertThat(roundTrip(application, new Parcel("tea")), is(new Parcel("tea")));
        assertThat(
                application.getBean(TurnoutConnectionFactory.class).getUrl(),
                allOf(containsString("heartbeat=9"), containsString("sendTimeout=60000")));
    }

    record Parcel(String content) implements Serializable {}

    @Test
    void aFileWithAByteOrderMarkWindowsLineEndsAndTrailingSpacesIsReadAsMeant(@TempDir Path folder) throws Exception {
        String text = String.join(
                " \r\n",
                "\uFEFFturnout.url=embedded:",
                "turnout.enabled=true",
                "turnout.pool.enabled=true",
                "turnout.prefetch=5",
                "turnout.user=",
                "");
        Path file = Files.writeString(folder.resolve("application.properties"), text);

        var application = applications.start("spring.config.location=" + file.toUri());

        assertThat(application.getBean(ConnectionFactory.class), instanceOf(JmsPoolConnectionFactory.class));
        assertThat(roundTrip(application, "tea"), is("tea"));
    }

    @Test
    void tlsTakesItsStoresFromPropertiesAndChecksTheHost(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("a store.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        List<String> command = new ArrayList<>(List.of(keytool, "-keystore", store.toString()));
        command.addAll(
                List.of("-genkeypair -keyalg EC -dname CN=b -ext san=dns:localhost -storepass s3&c+ret".split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor(), is(0));
        int port = applications
                .broker(BrokerConfig.builder()
                        .port(0)
                        .tls(TlsConfig.builder()
                                .port(0)
                                .certificate(store)
                                .keyPassword("s3&c+ret")
                                .build()))
                .tlsPort();
        Function<String, ApplicationContext> through = host -> applications.start(
                "turnout.url=amqps://" + host + ":" + port,
                "turnout.ssl.trust-store=" + store,
                "turnout.ssl.trust-store-password=s3&c+ret");

        assertThat(roundTrip(through.apply("localhost"), "tea"), is("tea"));
        ApplicationContext misnamed = through.apply("127.0.0.1");
        assertThat(
                assertThrows(JmsException.class, () -> roundTrip(misnamed, "tea"))
                        .getCause()
                        .getMessage(),
                containsString("subject alternative names"));
    }

    @Test
    void anIdeIsToldWhatEachPropertyMeans() throws Exception {
        ObjectMapper json = new ObjectMapper();
        Map<String, String> meanings = new HashMap<>();
        for (URL file : Collections.list(
                getClass().getClassLoader().getResources("META-INF/spring-configuration-metadata.json"))) {
            try (InputStream text = file.openStream()) {
                json.readTree(text)
                        .path("properties")
                        .forEach(property -> meanings.put(
                                property.path("name").asText(),
                                property.path("description").asText()));
            }
        }
        meanings.keySet().removeIf(name -> !name.startsWith("turnout."));

        assertThat(meanings.keySet(), hasItems("turnout.url", "turnout.pool.enabled", "turnout.ssl.key-store"));
        assertThat(meanings, not(hasValue("")));
    }
}
