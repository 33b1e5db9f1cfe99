package io.turnout.benchmarks.provider;

import jakarta.jms.ConnectionFactory;
import java.io.File;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.ActiveMQConnectionMetaData;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.TransportConnector;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/**
 * ActiveMQ Classic as its distribution sets it up, without JMX and without that set-up's limit on pending topic
 * messages, which discards them.
 */
public final class ActiveMqPeer {
    private ActiveMqPeer() {}

    static ConnectionFactory connectionFactory(int port) {
        return new ActiveMQConnectionFactory("tcp://" + Provider.HOST + ":" + port);
    }

    public static void main(String[] args) throws Exception {
        KahaDBPersistenceAdapter store = new KahaDBPersistenceAdapter();
        store.setDirectory(new File(args[0], "kahadb"));
        BrokerService broker = new BrokerService();
        broker.setUseJmx(false);
        broker.setUseShutdownHook(false);
        broker.setDataDirectory(args[0]);
        broker.setPersistenceAdapter(store);
        broker.getSystemUsage().getMemoryUsage().setPercentOfJvmHeap(70);
        TransportConnector connector = broker.addConnector("tcp://" + Provider.HOST + ":0");
        broker.start();
        System.out.printf(
                "ActiveMQ %s (KahaDB journal, sync %s) is ready on tcp://%s:%d%n",
                ActiveMQConnectionMetaData.PROVIDER_VERSION,
                store.getJournalDiskSyncStrategy(),
                Provider.HOST,
                connector.getServer().getSocketAddress().getPort());
        broker.waitUntilStopped();
    }
}
