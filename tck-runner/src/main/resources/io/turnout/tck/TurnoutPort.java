import com.sun.ts.lib.porting.TSJMSObjectsInterface;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.Topic;
import jakarta.jms.TopicConnectionFactory;

/** Gives the TCK its administered objects. It uses only the JMS API, so that any client can stand behind it. */
public final class TurnoutPort implements TSJMSObjectsInterface {
    @Override
    public Queue getQueue(String name) throws ReflectiveOperationException {
        try (JMSContext context = newFactory().createContext()) {
            return context.createQueue(name);
        }
    }

    @Override
    public Topic getTopic(String name) throws ReflectiveOperationException {
        try (JMSContext context = newFactory().createContext()) {
            return context.createTopic(name);
        }
    }

    @Override
    public QueueConnectionFactory getQueueConnectionFactory(String name) throws ReflectiveOperationException {
        return (QueueConnectionFactory) getConnectionFactory(name);
    }

    @Override
    public TopicConnectionFactory getTopicConnectionFactory(String name) throws ReflectiveOperationException {
        return (TopicConnectionFactory) getConnectionFactory(name);
    }

    @Override
    public ConnectionFactory getConnectionFactory(String name) throws ReflectiveOperationException {
        ConnectionFactory factory = newFactory();
        if (name.equals("DURABLE_SUB_CONNECTION_FACTORY")) {
            factory.getClass().getMethod("setClientID", String.class).invoke(factory, "cts");
        }
        return factory;
    }

    private static ConnectionFactory newFactory() throws ReflectiveOperationException {
        return Class.forName(System.getProperty("turnout.tck.factory"))
                .asSubclass(ConnectionFactory.class)
                .getConstructor(String.class)
                .newInstance(System.getProperty("turnout.tck.url"));
    }
}
