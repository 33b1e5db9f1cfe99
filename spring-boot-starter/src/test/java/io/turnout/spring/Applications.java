package io.turnout.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jms.core.JmsTemplate;

/**
 * Starts Boot applications and brokers for one test, keeps what they log, and stops them. Artemis's starter is always on
 * their class path, as it is for someone who has yet to remove it.
 */
final class Applications implements BeforeEachCallback, AfterEachCallback {
    static final String NARAYANA = "dev.snowdrop.boot.narayana.autoconfigure.NarayanaAutoConfiguration";

    private final Deque<AutoCloseable> running = new ArrayDeque<>();
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private final PrintStream console = System.out;

    @EnableAutoConfiguration
    static class Empty {}

    /** The properties are given as on a command line. */
    ConfigurableApplicationContext start(String... properties) {
        return start(Empty.class, properties);
    }

    ConfigurableApplicationContext start(Class<?> beans, String... properties) {
        String[] arguments =
                Stream.of(properties).map(property -> "--" + property).toArray(String[]::new);
        return closing(new SpringApplicationBuilder(Empty.class, beans)
                .registerShutdownHook(false)
                .properties(
                        "spring.jms.template.receive-timeout=10s",
                        "spring.jms.listener.receive-timeout=20ms",
                        "turnout.health.timeout=30s",
                        "spring.autoconfigure.exclude=" + NARAYANA)
                .run(arguments));
    }

    Broker broker(BrokerConfig.Builder config) throws IOException {
        return closing(Broker.start(config.build()));
    }

    Broker broker() throws IOException {
        return broker(BrokerConfig.builder().port(0));
    }

    synchronized <T extends AutoCloseable> T closing(T resource) {
        running.push(resource);
        return resource;
    }

    String log() {
        return log.toString(UTF_8);
    }

    static String urlOf(Broker broker) {
        return "turnout.url=amqp://127.0.0.1:" + broker.port();
    }

    static JmsTemplate template(ApplicationContext application) {
        return application.getBean(JmsTemplate.class);
    }

    static Object roundTrip(ApplicationContext application, Object body) {
        template(application).convertAndSend("round-trip", body);
        return template(application).receiveAndConvert("round-trip");
    }

    static List<String> turnoutThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.startsWith("turnout"))
                .toList();
    }

    @Override
    public void beforeEach(ExtensionContext test) {
        System.setOut(new PrintStream(log, true, UTF_8));
    }

    @Override
    public void afterEach(ExtensionContext test) throws Exception {
        try {
            while (!running.isEmpty()) {
                running.pop().close();
            }
        } finally {
            System.setOut(console);
            test.getExecutionException().ifPresent(failure -> console.print(log()));
        }
    }
}
