package io.turnout.broker;

import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.selector.Selector;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values behind a {@link BrokerConfig}, and their defaults. Each is immutable, so a shallow copy is a whole one. */
final class Settings implements Cloneable {
    String host = BrokerConfig.DEFAULT_HOST;
    int port = BrokerConfig.DEFAULT_PORT;

    @Nullable
    Path dataDirectory;

    long memoryBytes = Machine.memoryBudgetBytes();
    long objectMemoryBytes = Machine.objectMemoryBytes();
    long maxMessageBytes = 128L << 20;
    int maxDeliveries = 10;
    boolean autoCreateQueues = true;
    int ioThreads = Machine.ioThreads();
    boolean plainPortOpen = true;

    @Nullable
    TlsConfig tls;

    @Nullable
    String administrator;

    String administratorPassword = "";
    long maxTransactionBytes;
    long diskReserveBytes = 256L << 20;
    int maxHeaderBytes = 1 << 20;
    int maxHeaderDepth = FieldTables.MAX_DEPTH;
    int maxSelectorBytes = Selector.MAX_BYTES;
    int maxSelectorDepth = Selector.MAX_DEPTH;
    int maxConnections = 100_000;
    int maxChannels = 65_535;
    int maxQueues = 1_000_000;
    int maxFailedLogins = 100;
    Duration handshakeTimeout = Duration.ofSeconds(10);
    Duration consumerTimeout = Duration.ofMinutes(30);
    Duration heartbeat = Duration.ofSeconds(60);

    @Nullable
    Path definitionsFile;

    @Nullable
    String anonymousUser;

    Set<String> webSocketOrigins = Set.of();

    @Override
    protected Settings clone() {
        try {
            return (Settings) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
