package io.turnout.broker.internal.conversion;

import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.ExchangeAddress;
import io.turnout.internal.mapping.JmsFields;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.internal.mapping.WireDestination;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the sections of a 0-9-1 message that follow the header section. */
final class FromAmqp091 {
    private final Message message;
    private final MessageProperties properties;

    /** Those that have no place yet. */
    private final Map<String, @Nullable Object> headers;

    private final Draft draft = new Draft();
    private MessageProperties.@Nullable Builder basicRest;

    FromAmqp091(Message message) {
        this.message = message;
        this.properties = message.content().properties();
        this.headers = properties.hasHeaders() ? properties.headers() : new HashMap<>();
    }

    /** The time to live of any message, if a header section can hold it. */
    static @Nullable Long timeToLive(MessageProperties properties) {
        String text = properties.expiration();
        if (text == null) {
            return null;
        }
        // The core lets in no other expiration than a long.
        long millis = Long.parseLong(text);
        return millis >>> Integer.SIZE == 0 ? millis : null;
    }

    Sections write(Encoder out) {
        CarriedSections exact = CarriedSections.take(headers, JmsHeaders.AMQP_EXACT);
        CarriedSections rest = CarriedSections.take(headers, JmsHeaders.AMQP_REST);
        exact.replaceHeaders(headers, draft);
        BodySection body = BodySection.of(message.content(), headers);
        describe(body, rest);
        writeNames();
        writeSender();
        writeTimes();
        writeDestination();
        writeReplyTo(exact.layout().get(Field.REPLY_TO));
        headers.forEach(this::place);
        if (basicRest != null) {
            draft.annotations.put(Annotations.BASIC_REST, basicRest.build().bytes());
        }
        rest.fillIn(draft);

        draft.writeAhead(out);
        body.writeStart(out);
        byte[] bytes = body.bytes();
        if (draft.footer.isNull()) {
            return new Sections(out.finish(), bytes, 0, bytes.length);
        }
        out.raw(bytes, 0, bytes.length);
        draft.writeFooter(out);
        return new Sections(out.finish(), bytes, 0, 0);
    }

    private MessageProperties.Builder basicRest() {
        if (basicRest == null) {
            basicRest = MessageProperties.builder();
        }
        return basicRest;
    }

    private void describe(BodySection body, CarriedSections rest) {
        if (body.messageType() != BodyForm.UNTYPED && !rest.annotations().containsKey(Annotations.MESSAGE_TYPE)) {
            draft.annotations.put(Annotations.MESSAGE_TYPE, (byte) body.messageType());
        }
        String contentType = body.contentType();
        setText(Field.CONTENT_TYPE, contentType, text -> basicRest().contentType(text));
        setText(
                Field.CONTENT_ENCODING,
                properties.contentEncoding(),
                text -> basicRest().contentEncoding(text));
        if (contentType != null && properties.contentType() != null && !contentType.equals(properties.contentType())) {
            basicRest().contentType(properties.contentType());
        }
        draft.set(Field.CONTENT_TYPE, rest.layout().get(Field.CONTENT_TYPE));
        draft.set(Field.CONTENT_ENCODING, rest.layout().get(Field.CONTENT_ENCODING));
    }

    /** A short string can hold any bytes, which a symbol or string cannot. */
    private void setText(Field field, @Nullable String text, Consumer<String> otherwise) {
        if (text == null || (field.type() == Type.SYMBOL ? Encoder.isSymbol(text) : Encoder.isString(text))) {
            draft.set(field, text);
        } else {
            otherwise.accept(text);
        }
    }

    private void writeNames() {
        draft.set(
                Field.MESSAGE_ID,
                Ids.toAmqp10(id(properties.messageId(), JmsHeaders.MESSAGE_ID, JmsFields::messageId)));
        draft.set(
                Field.CORRELATION_ID,
                Ids.toAmqp10(id(properties.correlationId(), JmsHeaders.CORRELATION_ID, JmsFields::correlationId)));
        setText(Field.SUBJECT, JmsFields.type(properties), text -> basicRest().type(properties.type()));
        if (properties.type() == null && draft.has(Field.SUBJECT)) {
            headers.remove(JmsHeaders.TYPE);
        }
        draft.set(Field.GROUP_ID, takeField(JmsHeaders.GROUP_ID));
        draft.set(Field.GROUP_SEQUENCE, takeField(JmsHeaders.GROUP_SEQ));
        draft.set(Field.REPLY_TO_GROUP_ID, takeField(Place.REPLY_TO_GROUP_ID));
    }

    private @Nullable String id(
            @Nullable String basic, String header, Function<MessageProperties, @Nullable String> longer) {
        return basic == null && takeField(header) != null ? longer.apply(properties) : basic;
    }

    private @Nullable Object takeField(String header) {
        Object value = headers.get(header);
        return value != null && Place.of(header, value) == Place.FIELD ? headers.remove(header) : null;
    }

    private void writeSender() {
        String user = properties.userId();
        draft.set(Field.USER_ID, user == null ? null : WireText.encode(user));
        String appId = properties.appId();
        if (appId != null && Encoder.isString(appId)) {
            draft.annotations.put(Annotations.APP_ID, appId);
        } else if (appId != null) {
            basicRest().appId(appId);
        }
        if (properties.clusterId() != null) {
            basicRest().clusterId(properties.clusterId());
        }
    }

    private void writeTimes() {
        long created = JmsFields.timestamp(properties);
        Long seconds = properties.timestamp();
        if (seconds != null && (created == 0 || seconds != Math.floorDiv(created, 1000))) {
            basicRest().timestamp(seconds);
        } else if (created != 0) {
            headers.remove(JmsHeaders.TIMESTAMP);
        }
        draft.set(Field.CREATION_TIME, created == 0 ? null : (Object) created);

        long expiry = JmsFields.expiration(properties);
        if (expiry != 0) {
            headers.remove(JmsHeaders.EXPIRATION);
        } else if (properties.expiration() != null && timeToLive(properties) == null) {
            expiry = message.handling().expiresAtMillis();
        }
        draft.set(Field.ABSOLUTE_EXPIRY_TIME, expiry == 0 ? null : (Object) expiry);
    }

    private void writeDestination() {
        if (headers.get(JmsHeaders.AMQP_TO) instanceof String to) {
            headers.remove(JmsHeaders.AMQP_TO);
            draft.set(Field.TO, to);
            return;
        }
        WireDestination destination = WireDestination.ofQualified(headers.get(JmsHeaders.DESTINATION));
        boolean stated = destination != null;
        if (destination == null) {
            ExchangeAddress first = JmsFields.firstRoute(properties);
            Address address = message.address();
            destination = first != null
                    ? WireDestination.ofRoute(first.exchange(), first.routingKey(), false)
                    : WireDestination.ofRoute(address.exchange(), address.routingKey(), false);
        } else {
            headers.remove(JmsHeaders.DESTINATION);
        }
        draft.set(Field.TO, destination.address());
        // With no annotation, Qpid JMS takes an exchange address for what its consumer reads, as our client does.
        if (stated || !destination.isExchangeAddress()) {
            draft.annotations.put(Annotations.DESTINATION_TYPE, Annotations.destinationType(destination));
        }
    }

    private void writeReplyTo(Value written) {
        WireDestination reply = WireDestination.replyTo(properties);
        if (reply == null) {
            return;
        }
        if (!Encoder.isString(reply.name())) {
            basicRest().replyTo(properties.replyTo());
            return;
        }
        headers.remove(JmsHeaders.REPLY_TO, reply.qualified());
        boolean unchanged = !written.isNull()
                && WireDestination.ofAddress(written.text(), false).equals(reply);
        draft.set(Field.REPLY_TO, unchanged ? written : reply.address());
        draft.annotations.put(Annotations.REPLY_TYPE, Annotations.destinationType(reply));
    }

    private void place(String name, @Nullable Object value) {
        Place place = Place.of(name, value);
        switch (place) {
            case APPLICATION_PROPERTY -> draft.applicationProperties.put(name, HeaderValues.encodable(value));
            case ANNOTATION -> draft.annotations.put(name, HeaderValues.encodable(value));
            case RENAMED_ANNOTATION ->
                draft.annotations.put(Annotations.forHeader(name), HeaderValues.encodable(value));
            case FIELD, NOWHERE -> {}
        }
        if (place == Place.FIELD || place == Place.NOWHERE || !HeaderValues.isEncodable(value)) {
            basicRest().appendHeader(name, value);
        }
    }
}
