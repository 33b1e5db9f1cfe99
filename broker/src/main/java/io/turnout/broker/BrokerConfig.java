package io.turnout.broker;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link Broker}. */
public final class BrokerConfig {
    public static final String DEFAULT_HOST = "127.0.0.1";
    public static final int DEFAULT_PORT = 5672;

    private final String host;
    private final int port;
    private final @Nullable Path dataDirectory;
    private final long memoryBytes;
    private final long maxMessageBytes;
    private final int maxDeliveries;
    private final boolean autoCreateQueues;
    private final int ioThreads;

    private BrokerConfig(Builder builder) {
        host = builder.host;
        port = builder.port;
        dataDirectory = builder.dataDirectory;
        memoryBytes = builder.memoryBytes;
        maxMessageBytes = builder.maxMessageBytes;
        maxDeliveries = builder.maxDeliveries;
        autoCreateQueues = builder.autoCreateQueues;
        ioThreads = builder.ioThreads;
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

    public long maxMessageBytes() {
        return maxMessageBytes;
    }

    /** A transaction's sends wait in memory, so they may take half of it. */
    public long maxTransactionBytes() {
        return memoryBytes / 2;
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

    /** Collects settings, each of which has a default. */
    public static final class Builder {
        private static final int CORES_FOR_ONE_LOOP = 4;

        private String host = DEFAULT_HOST;
        private int port = DEFAULT_PORT;
        private @Nullable Path dataDirectory;
        private long memoryBytes = Runtime.getRuntime().maxMemory() / 5 * 2;
        private long maxMessageBytes = 128L << 20;
        private int maxDeliveries = 10;
        private boolean autoCreateQueues = true;
        private int ioThreads = defaultIoThreads();

        private Builder() {}

        /** The address to listen on. The default admits only this machine. */
        public Builder host(String value) {
            host = value;
            return this;
        }

        /** The AMQP port, or 0 for any free one. */
        public Builder port(int value) {
            port = (int) within("port", value, 0, 65_535);
            return this;
        }

        /** Where durable state is kept. With null, the default, nothing outlives the broker. */
        public Builder dataDirectory(@Nullable Path value) {
            dataDirectory = value;
            return this;
        }

        /** The byte budget, past which publishers wait. The default is two fifths of the heap. */
        public Builder memoryBytes(long value) {
            memoryBytes = within("memory", value, 64 << 10, Long.MAX_VALUE);
            return this;
        }

        /** The largest body, 128 MiB by default. */
        public Builder maxMessageBytes(long value) {
            maxMessageBytes = within("max-message-size", value, 1, 1 << 30);
            return this;
        }

        /** How often a JMS consumer gets a message before it is dead-lettered, 10 by default. */
        public Builder maxDeliveries(int value) {
            maxDeliveries = (int) within("max-deliveries", value, 1, Integer.MAX_VALUE);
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

        public BrokerConfig build() {
            return new BrokerConfig(this);
        }

        private static int defaultIoThreads() {
            int cores = Runtime.getRuntime().availableProcessors();
            return cores <= CORES_FOR_ONE_LOOP ? 0 : Math.min(cores / 2, 8);
        }

        private static long within(String name, long value, long min, long max) {
            if (value < min || value > max) {
                throw new IllegalArgumentException(name + " must be from " + min + " to " + max + ", not " + value);
            }
            return value;
        }
    }
}
