package io.turnout.broker.internal.core.access;

import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.selector.Selector;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the heap that goes to what clients declare and open, by estimates of what each such thing takes. Nothing here
 * can be moved to disk or waited out, so what does not fit is refused. Counting is apart from checking, since a restart
 * and an operator make their objects whatever the limit.
 */
public final class ObjectBudget {
    public static final int QUEUE_BYTES = 2200;
    public static final int EXCHANGE_BYTES = 600;
    public static final int TEMPORARY_TOPIC_BYTES = 300;
    public static final int CHANNEL_BYTES = 1500;
    public static final int SEND_MARK_BYTES = 300;

    private static final int CONNECTION_BYTES = 4000;
    private static final int CONSUMER_BYTES = 500;
    private static final int BINDING_BYTES = 300;

    /** A table, a selector or a binding's key takes about so many times its size once it is parsed. */
    private static final long EXPANSION = 8;

    /** A refused channel ends its connection, so the refusals that do not come so much earlier. */
    private static final long CHANNEL_MARGIN_BYTES = 16 * 1024;

    private final long limitBytes;
    private long usedBytes;

    ObjectBudget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    public static long bytesOf(Map<String, @Nullable Object> arguments) {
        return arguments.isEmpty() ? 0 : EXPANSION * FieldTables.encode(arguments).length;
    }

    public static long bytesOnceParsed(int encodedBytes) {
        return EXPANSION * encodedBytes;
    }

    public static long bytesOfSelector(@Nullable Selector selector) {
        return selector == null ? 0 : EXPANSION * selector.text().length();
    }

    public static long bytesOfConsumer(@Nullable Selector selector) {
        return CONSUMER_BYTES + bytesOfSelector(selector);
    }

    public static long bytesOfBinding(String key, Map<String, @Nullable Object> arguments) {
        return BINDING_BYTES + EXPANSION * key.length() + bytesOf(arguments);
    }

    public long usedBytes() {
        return usedBytes;
    }

    /** Counts, or with a negative number uncounts, something declared. */
    public void count(long bytes) {
        usedBytes += bytes;
    }

    public boolean isFull() {
        return usedBytes >= limitBytes;
    }

    public void checkRoomToDeclare(String what) {
        if (isFull()) {
            throw refusal(ReplyCode.PRECONDITION_FAILED, what);
        }
    }

    public Account openAccount() {
        Account account = new Account();
        account.count(CONNECTION_BYTES);
        return account;
    }

    void checkRoomForConnection() {
        checkRoomToOpen(0, ReplyCode.NOT_ALLOWED, "a connection");
    }

    /** Clients get an eighth more than declarations, so that they can still come to consume and to delete. */
    private void checkRoomToOpen(long marginBytes, ReplyCode code, String what) {
        if (usedBytes + marginBytes - limitBytes >= limitBytes / 8) {
            throw refusal(code, what);
        }
    }

    private AmqpException refusal(ReplyCode code, String what) {
        return new AmqpException(
                code,
                "the broker's object-memory (" + limitBytes + " bytes) is used up; delete or close something, or raise"
                        + " it and the heap (-Xmx). There is no room for " + what);
    }

    /** What one connection has open. It gets a quarter at most, so that one that leaks does not lock the others out. */
    public final class Account {
        private long heldBytes;

        private Account() {}

        public void checkRoomForChannel() {
            checkRoom(0, ReplyCode.NOT_ALLOWED, "a channel");
        }

        /** For a session or a consumer. */
        public void checkRoomFor(String what) {
            checkRoom(CHANNEL_MARGIN_BYTES, ReplyCode.PRECONDITION_FAILED, what);
        }

        public void count(long bytes) {
            heldBytes += bytes;
            usedBytes += bytes;
        }

        public void close() {
            count(-heldBytes);
        }

        private void checkRoom(long marginBytes, ReplyCode code, String what) {
            if (heldBytes + marginBytes >= limitBytes / 4) {
                throw new AmqpException(
                        code,
                        "no room for " + what + ": this connection's channels and consumers take a quarter of"
                                + " object-memory (" + limitBytes + " bytes); close those that it no longer uses");
            }
            checkRoomToOpen(marginBytes, code, what);
        }
    }
}
