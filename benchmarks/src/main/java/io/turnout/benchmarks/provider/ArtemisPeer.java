package io.turnout.benchmarks.provider;

import jakarta.jms.ConnectionFactory;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptor;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** Artemis, tuned as {@code artemis create} tunes it, without security or JMX. */
public final class ArtemisPeer {
    /** {@code artemis create} sets this to the time that one sync takes on the disk at hand. */
    private static final int BUFFER_TIMEOUT_NANOS = Integer.getInteger("artemis.bufferTimeoutNanos", 92_000);

    private static final int MEBIBYTE = 1 << 20;

    private static final String AIO_LIBRARY = "libartemis-native-64.so";

    static {
        // As in Artemis's distribution: no audit line per message, and the allocator of the Netty 4.1 that it ships.
        System.setProperty("org.slf4j.simpleLogger.log.org.apache.activemq.audit", "off");
        System.setProperty("io.netty.allocator.type", "pooled");
    }

    /** The one acceptor that is opened, with its options beyond the protocol and the socket's buffers. */
    enum Acceptor {
        CORE(""),
        AMQP(";useEpoll=true;amqpCredits=1000;amqpLowCredits=300;amqpMinLargeMessageSize=102400"
                + ";amqpDuplicateDetection=true");

        private final String options;

        Acceptor(String options) {
            this.options = options;
        }
    }

    private ArtemisPeer() {}

    static List<String> command(Path data, Acceptor acceptor) {
        return List.of("-Djava.library.path=" + data, ArtemisPeer.class.getName(), data.toString(), acceptor.name());
    }

    /** Artemis needs a confirmation window to send asynchronously, and is spared its cost otherwise. */
    static ConnectionFactory connectionFactory(int port, boolean asynchronousSends) {
        String options = asynchronousSends ? "?confirmationWindowSize=" + 10 * MEBIBYTE : "";
        return new ActiveMQConnectionFactory("tcp://" + Provider.HOST + ":" + port + options);
    }

    public static void main(String[] args) throws Exception {
        unpackAioLibrary(Path.of(args[0]));
        ActiveMQServer server =
                ActiveMQServers.newActiveMQServer(configuration(new File(args[0]), Acceptor.valueOf(args[1])));
        server.start();
        // Without libaio the server falls back to NIO, and writes that into its configuration.
        JournalType journal = server.getConfiguration().getJournalType();
        NettyAcceptor acceptor = (NettyAcceptor) server.getRemotingService().getAcceptor(args[1]);
        System.out.printf(
                "Artemis %s (%s journal, buffer timeout %d ns) is ready on tcp://%s:%d%n",
                server.getVersion().getFullVersion(),
                journal,
                BUFFER_TIMEOUT_NANOS,
                Provider.HOST,
                acceptor.getActualPort());
        Thread.currentThread().join();
    }

    /** Artemis has this library in a jar, but looks for it only on the library path. */
    private static void unpackAioLibrary(Path libraryPath) throws IOException {
        try (InputStream library = ArtemisPeer.class.getResourceAsStream("/lib/linux-x86_64/" + AIO_LIBRARY)) {
            Files.copy(library, libraryPath.resolve(AIO_LIBRARY));
        }
    }

    private static Configuration configuration(File data, Acceptor acceptor) throws Exception {
        Configuration configuration = new ConfigurationImpl()
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setJournalType(JournalType.ASYNCIO)
                .setJournalPoolFiles(10)
                .setJournalDeviceBlockSize(4096)
                .setJournalMaxIO_AIO(4096)
                .setJournalBufferTimeout_AIO(BUFFER_TIMEOUT_NANOS)
                .setJournalBufferTimeout_NIO(BUFFER_TIMEOUT_NANOS)
                .setPageSyncTimeout(BUFFER_TIMEOUT_NANOS)
                .addAddressSetting(
                        "#",
                        new AddressSettings()
                                .setAddressFullMessagePolicy(AddressFullMessagePolicy.PAGE)
                                .setMaxReadPageMessages(-1)
                                .setMaxReadPageBytes(20 * MEBIBYTE)
                                .setAutoDeleteQueues(false)
                                .setAutoDeleteAddresses(false))
                .addAcceptorConfiguration(
                        acceptor.name(),
                        "tcp://" + Provider.HOST + ":0?protocols=" + acceptor + ";tcpSendBufferSize=" + MEBIBYTE
                                + ";tcpReceiveBufferSize=" + MEBIBYTE + acceptor.options);
        configuration.setBrokerInstance(data);
        return configuration;
    }
}
