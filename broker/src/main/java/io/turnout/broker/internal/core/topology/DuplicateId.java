package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.message.Address;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.LongBytes;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JmsHeaders;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The ID that a sender gave a message so that a repeat of it is dropped, as a digest of fixed size.
 *
 * @param destination a queue's ID, so that a queue made again starts afresh, or a digest of exchange and routing key
 */
public record DuplicateId(long destination, UUID digest) {
    /** Null if the message has no such ID. */
    public static @Nullable DuplicateId of(VirtualHost host, Address address, MessageProperties message) {
        Object ours = message.header(JmsHeaders.DEDUP_ID);
        Object id = ours != null ? ours : message.header(JmsHeaders.DUPLICATE_ID);
        if (id == null) {
            return null;
        }
        QueueNode queue = address.exchange().isEmpty() ? host.queues().find(address.routingKey()) : null;
        long destination = queue != null
                ? queue.queue().id()
                : digest(host.id(), WireText.encode(address.exchange() + '\0' + address.routingKey()))
                        .getMostSignificantBits();
        return new DuplicateId(destination, digest(destination, bytesOf(id)));
    }

    private static byte[] bytesOf(Object id) {
        if (id instanceof byte[] bytes) {
            return bytes;
        } else if (id instanceof LongBytes text) {
            return text.bytes();
        } else if (id instanceof String || id instanceof Number) {
            return WireText.encode(id.toString());
        }
        throw new AmqpException(
                ReplyCode.PRECONDITION_FAILED, "an ID for duplicate detection must be a string, a number or bytes");
    }

    private static UUID digest(long scope, byte[] bytes) {
        MessageDigest sha;
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
        sha.update(ByteBuffer.allocate(Long.BYTES).putLong(0, scope));
        ByteBuffer digest = ByteBuffer.wrap(sha.digest(bytes));
        return new UUID(digest.getLong(), digest.getLong());
    }
}
