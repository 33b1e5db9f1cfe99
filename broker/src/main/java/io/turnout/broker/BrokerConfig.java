package io.turnout.broker;

import static io.turnout.broker.Bounds.count;
import static io.turnout.broker.Bounds.within;

import io.turnout.broker.internal.core.access.Names;
import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.selector.Selector;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link Broker}. */
public final class BrokerConfig {
    public static final String DEFAULT_HOST = "127.0.0.1";
    public static final int DEFAULT_PORT = 5672;

    private final String host;
    private final int port;
    private final @Nullable Path dataDirectory;
    private final long memoryBytes;
    private final long objectMemoryBytes;
    private final long maxMessageBytes;
    private final int maxDeliveries;
    private final boolean autoCreateQueues;
    private final int ioThreads;
    private final boolean plainPortOpen;
    private final @Nullable TlsConfig tls;
    private final @Nullable String administrator;
    private final String administratorPassword;
    private final long maxTransactionBytes;
    private final long diskReserveBytes;
    private final int maxHeaderBytes;
    private final int maxHeaderDepth;
    private final int maxSelectorBytes;
    private final int maxSelectorDepth;
    private final int maxConnections;
    private final int maxChannels;
    private final int maxQueues;
    private final int maxFailedLogins;
    private final Duration handshakeTimeout;
    private final Duration consumerTimeout;
    private final Duration heartbeat;
    private final @Nullable Path definitionsFile;

    private BrokerConfig(Builder builder) {
        host = builder.host;
        port = builder.port;
        dataDirectory = builder.dataDirectory;
        memoryBytes = builder.memoryBytes;
        objectMemoryBytes = builder.objectMemoryBytes;
        maxMessageBytes = builder.maxMessageBytes;
        maxDeliveries = builder.maxDeliveries;
        autoCreateQueues = builder.autoCreateQueues;
        ioThreads = builder.ioThreads;
        plainPortOpen = builder.plainPortOpen;
        tls = builder.tls;
        administrator = builder.administrator;
        administratorPassword = builder.administratorPassword;
        maxTransactionBytes = builder.maxTransactionBytes == 0 ? memoryBytes / 2 : builder.maxTransactionBytes;
        diskReserveBytes = builder.diskReserveBytes;
        maxHeaderBytes = builder.maxHeaderBytes;
        maxHeaderDepth = builder.maxHeaderDepth;
        maxSelectorBytes = builder.maxSelectorBytes;
        maxSelectorDepth = builder.maxSelectorDepth;
        maxConnections = builder.maxConnections;
        maxChannels = builder.maxChannels;
        maxQueues = builder.maxQueues;
        maxFailedLogins = builder.maxFailedLogins;
        handshakeTimeout = builder.handshakeTimeout;
        consumerTimeout = builder.consumerTimeout;
        heartbeat = builder.heartbeat;
        definitionsFile = builder.definitionsFile;
    }

    public static Builder builder() {
        return new Builder();
    }

    public String host() {
        return host;
    }

    public int port() {
        return port;
    }

    public @Nullable Path dataDirectory() {
        return dataDirectory;
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    public long objectMemoryBytes() {
        return objectMemoryBytes;
    }

    public long maxMessageBytes() {
        return maxMessageBytes;
    }

    public long maxTransactionBytes() {
        return maxTransactionBytes;
    }

    public int maxDeliveries() {
        return maxDeliveries;
    }

    public boolean autoCreateQueues() {
        return autoCreateQueues;
    }

    public int ioThreads() {
        return ioThreads;
    }

    public long diskReserveBytes() {
        return diskReserveBytes;
    }

    public int maxHeaderBytes() {
        return maxHeaderBytes;
    }

    public int maxHeaderDepth() {
        return maxHeaderDepth;
    }

    public int maxSelectorBytes() {
        return maxSelectorBytes;
    }

    public int maxSelectorDepth() {
        return maxSelectorDepth;
    }

    public int maxConnections() {
        return maxConnections;
    }

    public int maxChannels() {
        return maxChannels;
    }

    public int maxQueues() {
        return maxQueues;
    }

    public int maxFailedLogins() {
        return maxFailedLogins;
    }

    public Duration handshakeTimeout() {
        return handshakeTimeout;
    }

    public Duration consumerTimeout() {
        return consumerTimeout;
    }

    public Duration heartbeat() {
        return heartbeat;
    }

    public @Nullable Path definitionsFile() {
        return definitionsFile;
    }

    public boolean plainPortOpen() {
        return plainPortOpen;
    }

    public @Nullable TlsConfig tls() {
        return tls;
    }

    public @Nullable String administrator() {
        return administrator;
    }

    public String administratorPassword() {
        return administratorPassword;
    }

    /** Collects settings, each of which has a default. */
    public static final class Builder {
        private String host = DEFAULT_HOST;
        private int port = DEFAULT_PORT;
        private @Nullable Path dataDirectory;
        private long memoryBytes = Machine.memoryBudgetBytes();
        private long objectMemoryBytes = Machine.objectMemoryBytes();
        private long maxMessageBytes = 128L << 20;
        private int maxDeliveries = 10;
        private boolean autoCreateQueues = true;
        private int ioThreads = Machine.ioThreads();
        private boolean plainPortOpen = true;
        private @Nullable TlsConfig tls;
        private @Nullable String administrator;
        private String administratorPassword = "";
        private long maxTransactionBytes;
        private long diskReserveBytes = 256L << 20;
        private int maxHeaderBytes = 1 << 20;
        private int maxHeaderDepth = FieldTables.MAX_DEPTH;
        private int maxSelectorBytes = Selector.MAX_BYTES;
        private int maxSelectorDepth = Selector.MAX_DEPTH;
        private int maxConnections = 100_000;
        private int maxChannels = 65_535;
        private int maxQueues = 1_000_000;
        private int maxFailedLogins = 100;
        private Duration handshakeTimeout = Duration.ofSeconds(10);
        private Duration consumerTimeout = Duration.ofMinutes(30);
        private Duration heartbeat = Duration.ofSeconds(60);
        private @Nullable Path definitionsFile;

        private Builder() {}

        /** The address to listen on. The default admits only this machine. */
        public Builder host(String value) {
            host = value;
            return this;
        }

        /** The AMQP port, or 0 for any free one. */
        public Builder port(int value) {
            port = Bounds.port("port", value);
            return this;
        }

        /** Whether the port without TLS is opened, as it is by default. */
        public Builder plainPortOpen(boolean value) {
            plainPortOpen = value;
            return this;
        }

        /** A second port, with TLS. There is none by default. */
        public Builder tls(@Nullable TlsConfig value) {
            tls = value;
            return this;
        }

        /** The user that an empty data folder starts with, in place of {@code guest}. */
        public Builder firstAdministrator(String name, String password) {
            Names.check("user (admin-user)", name);
            if (password.isEmpty()) {
                throw new IllegalArgumentException("the password of admin-user cannot be empty");
            }
            administrator = name;
            administratorPassword = password;
            return this;
        }

        /** Where durable state is kept. With null, the default, nothing outlives the broker. */
        public Builder dataDirectory(@Nullable Path value) {
            dataDirectory = value;
            return this;
        }

        /** The byte budget, past which publishers wait. The default is at most two fifths of the heap. */
        public Builder memoryBytes(long value) {
            memoryBytes = within("memory", value, 64 << 10, Long.MAX_VALUE);
            return this;
        }

        /** The memory for all that clients declare and open. The default is at most half the heap. */
        public Builder objectMemoryBytes(long value) {
            objectMemoryBytes = within("object-memory", value, 256 << 10, Long.MAX_VALUE);
            return this;
        }

        /** The largest body, 128 MiB by default. */
        public Builder maxMessageBytes(long value) {
            maxMessageBytes = within("max-message-size", value, 1, 1 << 30);
            return this;
        }

        /** How often a JMS consumer gets a message before it is dead-lettered, 10 by default. */
        public Builder maxDeliveries(int value) {
            maxDeliveries = count("max-deliveries", value);
            return this;
        }

        /** Whether a JMS queue is made on first use, as it is by default. */
        public Builder autoCreateQueues(boolean value) {
            autoCreateQueues = value;
            return this;
        }

        /** Threads that only serve sockets. With 0, the default up to four cores, the core's thread does that too. */
        public Builder ioThreads(int value) {
            ioThreads = (int) within("io-threads", value, 0, 1024);
            return this;
        }

        /** The most that one transaction may send. Its sends wait in memory, so the default is half the byte budget. */
        public Builder maxTransactionBytes(long value) {
            maxTransactionBytes = within("max-transaction-size", value, 1, Long.MAX_VALUE);
            return this;
        }

        /** The free disk space below which publishers wait, 256 MiB by default. */
        public Builder diskReserveBytes(long value) {
            diskReserveBytes = within("disk-reserve", value, 0, Long.MAX_VALUE);
            return this;
        }

        /** The most that a message's properties and headers may take, 1 MiB by default. */
        public Builder maxHeaderBytes(int value) {
            maxHeaderBytes = (int) within("max-header-size", value, 1024, 64 << 20);
            return this;
        }

        /** How deeply a message's headers may nest: 64 levels, or fewer. */
        public Builder maxHeaderDepth(int value) {
            maxHeaderDepth = (int) within("max-header-depth", value, 4, FieldTables.MAX_DEPTH);
            return this;
        }

        /** The longest selector in UTF-8: 64 KiB, or less. */
        public Builder maxSelectorBytes(int value) {
            maxSelectorBytes = (int) within("max-selector-length", value, 1, Selector.MAX_BYTES);
            return this;
        }

        /** How deeply a selector may nest: 100 levels, or fewer. */
        public Builder maxSelectorDepth(int value) {
            maxSelectorDepth = (int) within("max-selector-depth", value, 1, Selector.MAX_DEPTH);
            return this;
        }

        /** How many connections may be open, 100,000 by default. */
        public Builder maxConnections(int value) {
            maxConnections = count("max-connections", value);
            return this;
        }

        /** How many channels one connection may have, 65,535 by default. */
        public Builder maxChannels(int value) {
            maxChannels = (int) within("max-channels", value, 2, 65_535);
            return this;
        }

        /** How many queues there may be, a million by default. */
        public Builder maxQueues(int value) {
            maxQueues = count("max-queues", value);
            return this;
        }

        /** How many logins from one address may fail before it has to wait, 100 by default. */
        public Builder maxFailedLogins(int value) {
            maxFailedLogins = count("max-failed-logins", value);
            return this;
        }

        /** How long a client may take to log in, 10 seconds by default. */
        public Builder handshakeTimeout(Duration value) {
            handshakeTimeout = within("handshake-timeout", value, Duration.ofMillis(1), Duration.ofHours(1));
            return this;
        }

        /** How long an AMQP consumer may leave a delivery unacknowledged: 30 minutes by default, or 0 for ever. */
        public Builder consumerTimeout(Duration value) {
            consumerTimeout = within("consumer-timeout", value, Duration.ZERO, Duration.ofDays(3650));
            return this;
        }

        /** The heartbeat proposed to clients, in whole seconds: 60 by default, or 0 for none. */
        public Builder heartbeat(Duration value) {
            if (value.toNanosPart() != 0) {
                throw new IllegalArgumentException("heartbeat must be whole seconds, not " + value.toMillis() + "ms");
            }
            heartbeat = within("heartbeat", value, Duration.ZERO, Duration.ofSeconds(65_535));
            return this;
        }

        /** Definitions in RabbitMQ's JSON format, loaded at each start. */
        public Builder definitionsFile(@Nullable Path value) {
            definitionsFile = value;
            return this;
        }

        /** Throws {@link IllegalArgumentException} if two settings contradict each other. */
        public BrokerConfig build() {
            if (maxTransactionBytes > memoryBytes) {
                throw new IllegalArgumentException("max-transaction-size (" + maxTransactionBytes
                        + " bytes) cannot be more than memory (" + memoryBytes + " bytes)");
            }
            if (!plainPortOpen && tls == null) {
                throw new IllegalArgumentException("port can be off only when there is a tls-certificate");
            }
            return new BrokerConfig(this);
        }
    }
}
