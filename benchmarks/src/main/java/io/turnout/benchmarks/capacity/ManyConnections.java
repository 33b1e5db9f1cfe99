package io.turnout.benchmarks.capacity;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Holds connections open at once, each with a queue of its own and a subscription to a topic that they share. */
final class ManyConnections implements Check {
    private static final String TOPIC = "everyone";
    private static final int BROADCASTS = 10;

    private record Client(Session session, MessageProducer out, MessageConsumer in, MessageConsumer news) {}

    private final int count;
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
    private final Map<Integer, Client> clients = new ConcurrentHashMap<>();

    ManyConnections(int count) {
        this.count = count;
    }

    @Override
    public String describe() {
        return String.format(Locale.ROOT, "%,d connections", count);
    }

    @Override
    public void run(BrokerProcess broker, Report report) throws Exception {
        try {
            long start = System.nanoTime();
            Crew.run(count, (worker, number) -> open(broker, number));
            report.figure("opened in %.1f s", Report.secondsSince(start));
            List<Client> all = List.copyOf(clients.values());
            start = System.nanoTime();
            Crew.run(count, (worker, number) -> echo(all.get(number), number));
            report.bound(true, "each sent and received a persistent message, in %.1f s", Report.secondsSince(start));
            start = System.nanoTime();
            broadcast(all);
            report.bound(
                    true,
                    "each received %d messages from one topic, in %.1f s",
                    BROADCASTS,
                    Report.secondsSince(start));
            report.figure("all open: %.0f MiB of heap", broker.heap().mebibytes());
        } finally {
            List<Connection> open = List.copyOf(connections);
            Crew.run(open.size(), (worker, number) -> open.get(number).close());
        }
    }

    private void open(BrokerProcess broker, int number) throws JMSException {
        Connection connection = broker.connect();
        connections.add(connection);
        Session session = connection.createSession();
        Queue own = session.createQueue("client." + number);
        MessageConsumer news = session.createConsumer(session.createTopic(TOPIC));
        clients.put(number, new Client(session, session.createProducer(own), session.createConsumer(own), news));
    }

    private static void echo(Client client, int number) throws JMSException {
        client.out().send(Numbered.message(client.session(), number));
        Numbered.expect(client.in(), number);
    }

    private static void broadcast(List<Client> all) throws Exception {
        Session session = all.get(0).session();
        try (MessageProducer producer = session.createProducer(session.createTopic(TOPIC))) {
            for (int number = 0; number < BROADCASTS; number++) {
                producer.send(Numbered.message(session, number));
            }
        }
        Crew.run(all.size(), (worker, client) -> {
            for (int number = 0; number < BROADCASTS; number++) {
                Numbered.expect(all.get(client).news(), number);
            }
        });
    }
}
