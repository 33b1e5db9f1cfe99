package io.turnout.broker.internal.conversion;

import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.message.Protocol;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.mapping.JmsFields;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.internal.mapping.WireDestination;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a message of either protocol the form that an AMQP 1.0 reader is sent. */
public final class ToAmqp10 {
    private static final int HEADER_BYTES = 32;
    private static final int USUAL_SECTIONS_BYTES = 256;

    private ToAmqp10() {}

    /** The result shares the message's bytes, so neither may be changed. */
    public static Sections encode(Message message, int earlierDeliveries) {
        Content content = message.content();
        MessageProperties view = content.properties();
        boolean dead = view.hasHeader(Annotations.LAST_DEATH_REASON);
        boolean first = earlierDeliveries == 0 && !dead;
        if (content.protocol() == Protocol.AMQP_0_9_1) {
            Encoder out = new Encoder(view.bytes().length + USUAL_SECTIONS_BYTES);
            Long timeToLive = FromAmqp091.timeToLive(view);
            Typed priority = view.priority() < 0 ? null : new Typed(Type.UBYTE, view.priority());
            writeHeader(
                    out,
                    view,
                    priority,
                    timeToLive == null ? null : new Typed(Type.UINT, timeToLive),
                    first,
                    earlierDeliveries);
            return new FromAmqp091(message).write(out);
        }
        byte[] bytes = content.body();
        Layout layout = Layout.of(bytes);
        Encoder out = new Encoder(HEADER_BYTES);
        boolean expires = !dead || view.expiration() != null;
        writeHeader(
                out,
                view,
                layout.get(Field.PRIORITY),
                expires ? layout.get(Field.TTL) : null,
                first,
                earlierDeliveries);
        Map<Object, @Nullable Object> added = missingJmsAnnotations(layout);
        if (dead) {
            addDeaths(added, view);
        }
        if (view.hasHeader(JmsHeaders.DELIVERY_TIME) && layout.annotations().containsKey(JmsHeaders.DELIVERY_DELAY)) {
            added.put(JmsHeaders.DELIVERY_TIME, JmsFields.deliveryTime(view));
        }
        int from = added.isEmpty() && expires ? layout.forwardedFrom() : rewrite(out, layout, added, expires);
        return new Sections(out.finish(), bytes, from, bytes.length);
    }

    private static void writeHeader(
            Encoder out,
            MessageProperties view,
            @Nullable Object priority,
            @Nullable Object timeToLive,
            boolean firstAcquirer,
            int earlierDeliveries) {
        int start = out.section(Section.HEADER).begin(Type.LIST);
        out.scalar(Type.BOOLEAN, JmsFields.isPersistent(view));
        out.value(priority);
        out.value(timeToLive);
        out.scalar(Type.BOOLEAN, firstAcquirer);
        out.scalar(Type.UINT, earlierDeliveries);
        out.end(start, Field.OF_HEADER.size());
    }

    /** Without them Qpid JMS takes a map for an object, and sends a reply to a topic if it read the request from one. */
    private static Map<Object, @Nullable Object> missingJmsAnnotations(Layout layout) {
        Map<Object, @Nullable Object> missing = new LinkedHashMap<>();
        Value replyTo = layout.get(Field.REPLY_TO);
        Value body = layout.body();
        if (replyTo.isNull() && body.type() != Type.MAP && body.type() != Type.LIST) {
            return missing;
        }
        Set<Object> given = layout.annotations().keySet();
        int messageType = given.contains(Annotations.MESSAGE_TYPE) ? BodyForm.UNTYPED : BodyForm.messageTypeOf(body);
        if (messageType != BodyForm.UNTYPED) {
            missing.put(Annotations.MESSAGE_TYPE, (byte) messageType);
        }
        if (!replyTo.isNull()
                && !given.contains(Annotations.REPLY_TYPE)
                && !given.contains(Annotations.OLD_REPLY_TYPE)) {
            missing.put(
                    Annotations.REPLY_TYPE,
                    Annotations.destinationType(WireDestination.ofAddress(replyTo.text(), false)));
        }
        return missing;
    }

    private static void addDeaths(Map<Object, @Nullable Object> annotations, MessageProperties view) {
        for (String name : Annotations.DEATHS) {
            Object value = view.header(name);
            if (value != null) {
                annotations.put(name, HeaderValues.encodable(value));
            }
        }
    }

    /** Writes the sections that change, and returns where the unchanged ones start. */
    private static int rewrite(Encoder out, Layout layout, Map<Object, @Nullable Object> added, boolean expires) {
        Draft draft = new Draft();
        draft.annotations.putAll(layout.annotations());
        draft.annotations.putAll(added);
        // A delay that has been served would hold again if the reader sent the message on.
        if (added.containsKey(JmsHeaders.DELIVERY_TIME)) {
            draft.annotations.remove(JmsHeaders.DELIVERY_DELAY);
        }
        // Qpid JMS would drop a dead letter unread if it still said that it had expired.
        boolean rewritten = !expires && layout.get(Field.ABSOLUTE_EXPIRY_TIME).integer() != 0;
        if (rewritten) {
            for (Field field : Field.OF_PROPERTIES) {
                draft.set(field, field == Field.ABSOLUTE_EXPIRY_TIME ? null : layout.get(field));
            }
        }
        draft.writeAhead(out);
        return rewritten ? layout.propertiesTo() : layout.bareFrom();
    }
}
