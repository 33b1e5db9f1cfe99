package io.turnout.tck;

import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import java.io.IOException;
import java.util.Properties;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.objectweb.jtests.jms.admin.Admin;

/** Gives each JORAM test a broker of its own. It reaches the client through JNDI alone, so it serves any client. */
public final class JoramAdmin implements Admin {
    private static final String JNDI = System.getProperty("joram.jndi", "io.turnout.jms.TurnoutInitialContextFactory");
    private static final String OPTIONS = System.getProperty("joram.options", "");

    private final Properties environment = new Properties();
    private Broker broker;

    @Override
    public String getName() {
        return "Turnout";
    }

    @Override
    public void startServer() throws IOException {
        broker = Broker.start(BrokerConfig.builder().port(0).build());
    }

    @Override
    public void stopServer() {
        broker.close();
    }

    @Override
    public void start() {
        environment.setProperty(Context.INITIAL_CONTEXT_FACTORY, JNDI);
    }

    @Override
    public void stop() {
        environment.clear();
    }

    @Override
    public Context createContext() throws NamingException {
        return new InitialContext(environment);
    }

    @Override
    public void createConnectionFactory(String name) {
        environment.setProperty("connectionFactory." + name, "amqp://127.0.0.1:" + broker.port() + OPTIONS);
    }

    @Override
    public void createQueueConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createTopicConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createQueue(String name) {
        environment.setProperty("queue." + name, name);
    }

    @Override
    public void createTopic(String name) {
        environment.setProperty("topic." + name, name);
    }

    @Override
    public void deleteConnectionFactory(String name) {
        environment.remove("connectionFactory." + name);
    }

    @Override
    public void deleteQueueConnectionFactory(String name) {
        deleteConnectionFactory(name);
    }

    @Override
    public void deleteTopicConnectionFactory(String name) {
        deleteConnectionFactory(name);
    }

    @Override
    public void deleteQueue(String name) {
        environment.remove("queue." + name);
    }

    @Override
    public void deleteTopic(String name) {
        environment.remove("topic." + name);
    }
}
