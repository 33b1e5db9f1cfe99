package io.turnout.broker.internal.store;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.message.Protocol;
import io.turnout.internal.amqp.MessageProperties;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** Messages and records for tests. */
final class Samples {
    static final long QUEUE = 7;
    /** IDs are as large as the core's. */
    static final long FIRST_ID = 1_800_000_000_000L << 20;

    private Samples() {}

    /** Everything about the message follows from its ID. */
    static Message message(long id, int bodyBytes) {
        Random random = new Random(id);
        byte[] body = new byte[bodyBytes];
        random.nextBytes(body);
        Address address = new Address("orders", "größe." + id % 5, id % 7 == 0 ? List.of("a", "b") : List.of());
        MessageProperties properties = id % 2 == 0
                ? MessageProperties.EMPTY
                : MessageProperties.builder().correlationId("c" + id).build();
        Handling handling = new Handling(
                id % 3 != 0, random.nextInt(512), random.nextLong(), random.nextLong(), id % 4 == 0 ? id >> 20 : 0);
        return new Message(id, address, new Content(Protocol.ofTag((int) (id % 2)), properties, body), handling);
    }

    static LogRecord.Enqueue enqueue(long id, int bodyBytes) {
        return new LogRecord.Enqueue(message(id, bodyBytes), new long[] {QUEUE});
    }

    static long[] ids(long first, int count) {
        return LongStream.range(first, first + count).toArray();
    }

    /** Equal for equal messages. */
    static List<Object> value(Message message) {
        Content content = message.content();
        return List.of(
                message.id(),
                message.address(),
                message.handling(),
                content.protocol(),
                content.properties(),
                ByteBuffer.wrap(content.body()));
    }
}
