package io.turnout.broker.internal.store.record;

import io.netty.buffer.ByteBuf;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.message.Protocol;
import io.turnout.internal.amqp.MessageProperties;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** The layout of a message record. Its head is everything but the body. */
final class MessageCodec {
    /** Where the bytes that the record's own checksum covers begin. */
    static final int CHECKED_FROM = RecordType.FRAME_BYTES + Integer.BYTES;

    private MessageCodec() {}

    /** Adds the rest of the head to a buffer that holds just a record's frame. */
    static void writeHead(ByteBuf out, Message message) {
        Handling handling = message.handling();
        Content content = message.content();
        out.writeInt(0)
                .writeLong(message.id())
                .writeInt(content.body().length)
                .writeShort(handling.rank())
                .writeLong(handling.deliverAtMillis())
                .writeLong(handling.arrivedAtMillis())
                .writeLong(handling.expiresAtMillis())
                .writeBoolean(handling.persistent())
                .writeByte(content.protocol().tag());
        Fields.writeText(out, message.address().exchange());
        Fields.writeText(out, message.address().routingKey());
        out.writeInt(message.address().blindKeys().size());
        for (String key : message.address().blindKeys()) {
            Fields.writeText(out, key);
        }
        byte[] properties = content.properties().bytes();
        out.writeInt(properties.length).writeBytes(properties);
        CRC32C checksum = new CRC32C();
        checksum.update(out.array(), out.arrayOffset() + CHECKED_FROM, out.writerIndex() - CHECKED_FROM);
        checksum.update(content.body());
        out.setInt(RecordType.FRAME_BYTES, (int) checksum.getValue());
    }

    static Message read(ByteBuffer head, byte[] body) {
        ByteBuffer in = head.duplicate().position(RecordType.FRAME_BYTES);
        StoredMessage summary = StoredMessage.parse(in, 0, 0, 0);
        long arrivedAtMillis = in.getLong();
        long expiresAtMillis = in.getLong();
        Handling handling = new Handling(
                in.get() != 0, summary.rank(), arrivedAtMillis, expiresAtMillis, summary.deliverAtMillis());
        Protocol protocol = Protocol.ofTag(in.get());
        String exchange = Fields.readText(in);
        String routingKey = Fields.readText(in);
        Address address = new Address(exchange, routingKey, Fields.readTexts(in));
        MessageProperties properties = MessageProperties.parse(Fields.readBytes(in));
        return new Message(summary.id(), address, new Content(protocol, properties, body), handling);
    }
}
