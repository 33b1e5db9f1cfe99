package io.turnout.ra;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import jakarta.resource.ResourceException;
import jakarta.transaction.TransactionManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A real broker, adapter and transaction manager, with as much of a server around them as the contracts need. */
final class Server implements BeforeEachCallback, AfterEachCallback {
    static final int PATIENCE_MILLIS = 20_000;
    static final TransactionManager TRANSACTIONS = startNarayana();

    final TurnoutResourceAdapter adapter = new TurnoutResourceAdapter();
    final Services services = new Services();
    private Path folder;
    private Broker broker;
    private int port;

    private static TransactionManager startNarayana() {
        BeanPopulator.getDefaultInstance(ObjectStoreEnvironmentBean.class)
                .setObjectStoreType(VolatileStore.class.getName());
        for (String store : List.of("communicationStore", "stateStore")) {
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, store)
                    .setObjectStoreType(VolatileStore.class.getName());
        }
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        return com.arjuna.ats.jta.TransactionManager.transactionManager();
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        Awaitility.setDefaultPollInterval(Duration.ofMillis(5));
        Awaitility.setDefaultTimeout(Duration.ofMillis(PATIENCE_MILLIS));
        Directory.install();
        folder = Files.createTempDirectory("turnout-ra");
        startBroker();
        adapter.setUrl(url());
        adapter.start(services);
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        if (TRANSACTIONS.getTransaction() != null) {
            TRANSACTIONS.rollback();
        }
        adapter.stop();
        broker.close();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    void startBroker() throws IOException {
        broker = Broker.start(BrokerConfig.builder()
                .port(port)
                .dataDirectory(folder)
                .maxDeliveries(3)
                .build());
        port = broker.port();
    }

    void stopBroker() {
        broker.close();
    }

    String url() {
        return "amqp://127.0.0.1:" + port;
    }

    Pool pool() throws ResourceException {
        return pool(new TurnoutManagedConnectionFactory());
    }

    Pool pool(TurnoutManagedConnectionFactory source) throws ResourceException {
        source.setResourceAdapter(adapter);
        return new Pool(source);
    }

    static Queue queue(String name) {
        AdministeredQueue queue = new AdministeredQueue();
        queue.setName(name);
        return queue;
    }

    static Topic topic(String name) {
        AdministeredTopic topic = new AdministeredTopic();
        topic.setDestinationName(name);
        return topic;
    }

    /** Sends from outside the server. Each text is also the property "text". */
    void send(Destination destination, String... texts) {
        try (JMSContext context = new TurnoutConnectionFactory(url()).createContext()) {
            for (String text : texts) {
                context.createProducer().setProperty("text", text).send(destination, text);
            }
        }
    }

    List<String> drain(String queue) {
        try (JMSContext context = new TurnoutConnectionFactory(url()).createContext()) {
            JMSConsumer consumer = context.createConsumer(queue(queue));
            return Stream.generate(() -> consumer.receiveBodyNoWait(String.class))
                    .takeWhile(Objects::nonNull)
                    .toList();
        }
    }

    String receive(String queue) {
        try (JMSContext context = new TurnoutConnectionFactory(url() + "?prefetch=0").createContext()) {
            return context.createConsumer(queue(queue)).receiveBody(String.class, PATIENCE_MILLIS);
        }
    }
}
