package io.turnout.habits;

import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.ConnectionFactory;
import java.nio.file.Path;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptor;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.TransportConnector;

/** A broker on a free loopback port. */
enum Provider {
    TURNOUT {
        @Override
        Running start(Path data) throws Exception {
            Broker broker = Broker.start(
                    BrokerConfig.builder().port(0).dataDirectory(data).build());
            return new Running(new TurnoutConnectionFactory("amqp://127.0.0.1:" + broker.port()), broker);
        }
    },
    ACTIVEMQ {
        @Override
        Running start(Path data) throws Exception {
            BrokerService broker = new BrokerService();
            broker.setUseJmx(false);
            broker.setUseShutdownHook(false);
            broker.setDataDirectoryFile(data.toFile());
            broker.setPersistent(false);
            broker.setSchedulerSupport(true);
            TransportConnector connector = broker.addConnector("tcp://127.0.0.1:0");
            broker.start();
            String url = "tcp://127.0.0.1:"
                    + connector.getServer().getSocketAddress().getPort();
            return new Running(new org.apache.activemq.ActiveMQConnectionFactory(url), broker::stop);
        }
    },
    ARTEMIS {
        @Override
        Running start(Path data) throws Exception {
            ConfigurationImpl configuration = new ConfigurationImpl();
            configuration.setBrokerInstance(data.toFile());
            configuration
                    .setSecurityEnabled(false)
                    .setJMXManagementEnabled(false)
                    .setPersistenceEnabled(false)
                    .addAcceptorConfiguration("core", "tcp://127.0.0.1:0?protocols=CORE;quietPeriod=0")
                    .addAddressSetting(
                            "retried",
                            new AddressSettings()
                                    .setMaxDeliveryAttempts(3)
                                    .setRedeliveryDelay(150)
                                    .setRedeliveryMultiplier(2));
            ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration);
            server.start();
            int port = ((NettyAcceptor) server.getRemotingService().getAcceptor("core")).getActualPort();
            return new Running(
                    new org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory("tcp://127.0.0.1:" + port),
                    server::stop);
        }
    };

    record Running(ConnectionFactory factory, AutoCloseable broker) {}

    abstract Running start(Path data) throws Exception;
}
