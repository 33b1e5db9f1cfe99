package io.turnout.compatibility.frameworks;

import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jms.annotation.EnableJms;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.config.JmsListenerContainerFactory;
import org.springframework.jms.core.JmsTemplate;

/** Gives each test a durable broker on loopback, and closes what the test opened, last first. */
abstract class BrokerFixture {
    static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private Path directory;
    private Broker broker;
    private int port;

    @BeforeEach
    void startOnAFreePort(@TempDir Path directory) throws IOException {
        Awaitility.setDefaultPollInterval(Duration.ofMillis(5));
        Awaitility.setDefaultTimeout(PATIENCE);
        this.directory = directory;
        startBroker();
    }

    @AfterEach
    void closeAll() throws Exception {
        try {
            while (!opened.isEmpty()) {
                opened.pop().close();
            }
        } finally {
            stopBroker();
        }
    }

    void startBroker() throws IOException {
        broker = Broker.start(
                BrokerConfig.builder().port(port).dataDirectory(directory).build());
        port = broker.port();
    }

    void stopBroker() {
        broker.close();
    }

    void restartBroker() throws IOException {
        stopBroker();
        startBroker();
    }

    void closeLater(AutoCloseable resource) {
        opened.push(resource);
    }

    String url(String options) {
        return "amqp://127.0.0.1:" + port + "?" + options;
    }

    ConnectionFactory factory(Pooling pooling) {
        return factory(pooling, "");
    }

    ConnectionFactory factory(Pooling pooling, String options) {
        return pooling.around(new TurnoutConnectionFactory(url(options)), this::closeLater);
    }

    static JmsTemplate template(ConnectionFactory factory) {
        JmsTemplate template = new JmsTemplate(factory);
        template.setReceiveTimeout(PATIENCE.toMillis());
        return template;
    }

    /** Takes the texts that wait in a queue, through a connection of its own. */
    List<String> drain(String queue) {
        try (JMSContext context = factory(Pooling.NONE).createContext()) {
            JMSConsumer consumer = context.createConsumer(context.createQueue(queue));
            return Stream.generate(() -> consumer.receiveBodyNoWait(String.class))
                    .takeWhile(text -> text != null)
                    .toList();
        }
    }

    static DefaultJmsListenerContainerFactory containers(ConnectionFactory factory) {
        DefaultJmsListenerContainerFactory containers = new DefaultJmsListenerContainerFactory();
        containers.setConnectionFactory(factory);
        // A container stops only between two polls.
        containers.setReceiveTimeout(50L);
        containers.setRecoveryInterval(50L);
        return containers;
    }

    /** Starts a Spring application of one bean with {@code @JmsListener} methods. */
    AnnotationConfigApplicationContext listen(Object bean, JmsListenerContainerFactory<?> containers) {
        AnnotationConfigApplicationContext application = new AnnotationConfigApplicationContext();
        closeLater(application);
        application.register(Listening.class);
        application.registerBean("jmsListenerContainerFactory", JmsListenerContainerFactory.class, () -> containers);
        application.registerBean("listener", Object.class, () -> bean);
        application.refresh();
        return application;
    }

    /** Starts a Camel application whose {@code jms:} endpoints use the factory. */
    ProducerTemplate camel(ConnectionFactory factory, LambdaRouteBuilder routes) throws Exception {
        JmsComponent jms = JmsComponent.jmsComponent(factory);
        jms.getConfiguration().setReceiveTimeout(50);
        jms.getConfiguration().setRecoveryInterval(50);
        CamelContext camel = new DefaultCamelContext();
        closeLater(camel);
        camel.addComponent("jms", jms);
        RouteBuilder.addRoutes(camel, routes);
        camel.start();
        return camel.createProducerTemplate();
    }

    static List<String> numbers(int count) {
        return IntStream.range(0, count).mapToObj(String::valueOf).toList();
    }

    @EnableJms
    static class Listening {}
}
