package io.turnout.broker.internal.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.BrokerConfig;
import io.turnout.broker.internal.core.kernel.Limits;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.message.Protocol;
import io.turnout.broker.internal.server.Server;
import io.turnout.internal.amqp.MessageProperties;
import java.lang.reflect.Array;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.ProtonBufferAllocator;
import org.apache.qpid.protonj2.codec.CodecFactory;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.DescribedType;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.DeliveryAnnotations;
import org.apache.qpid.protonj2.types.messaging.Footer;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.apache.qpid.protonj2.types.messaging.Section;

/** Takes messages through the conversions. protonj2 writes and reads the 1.0 side, so it is the judge of the encoding. */
final class Trips {
    static final long NOW = 1_700_000_000_000L;

    private static final Limits LIMITS = limits(BrokerConfig.builder());

    private Trips() {}

    static Limits limits(BrokerConfig.Builder config) {
        return Server.limitsOf(config.build());
    }

    static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    /** A section is one of protonj2's, or its bytes. */
    static byte[] encode(Object... sections) {
        ProtonBuffer buffer = ProtonBufferAllocator.defaultAllocator().allocate();
        var encoder = CodecFactory.getDefaultEncoder();
        for (Object section : sections) {
            if (section instanceof byte[] bytes) {
                buffer.writeBytes(bytes);
            } else {
                encoder.writeObject(buffer, encoder.newEncoderState(), section);
            }
        }
        byte[] bytes = new byte[buffer.getReadableBytes()];
        buffer.readBytes(bytes, 0, bytes.length);
        return bytes;
    }

    static MessageAnnotations annotations(Object... namesAndValues) {
        Map<Symbol, Object> entries = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            entries.put(Symbol.valueOf((String) namesAndValues[i]), namesAndValues[i + 1]);
        }
        return new MessageAnnotations(entries);
    }

    static ApplicationProperties property(String name, Object value) {
        return new ApplicationProperties(Collections.singletonMap(name, value));
    }

    static AmqpValue<Object> value(Object value) {
        return new AmqpValue<>(value);
    }

    /** What protonj2 writes as a timestamp. */
    static Date timestamp(long millis) {
        return Date.from(Instant.ofEpochMilli(millis));
    }

    static Arrival read(Object... sections) {
        return FromAmqp10.read(encode(sections), LIMITS, NOW);
    }

    static MessageProperties view(Object... sections) {
        return read(sections).content().properties();
    }

    /** What a 0-9-1 reader gets, once the properties have been parsed as it would. */
    static Content toAmqp091(Object... sections) {
        Content content = ToAmqp091.convert(read(sections).content());
        return content.with(MessageProperties.parse(content.properties().bytes()));
    }

    static Content natural(MessageProperties.Builder properties, byte[] body) {
        return new Content(Protocol.AMQP_0_9_1, properties.build(), body);
    }

    static Content natural(MessageProperties.Builder properties, String body) {
        return natural(properties, body.getBytes(UTF_8));
    }

    static MessageProperties.Builder properties() {
        return MessageProperties.builder();
    }

    static String body(Content content) {
        return new String(content.body(), UTF_8);
    }

    static Message queued(Content content) {
        return new Message(1, new Address("", "q"), content, new Handling(false, 0, NOW, 0, 0));
    }

    static byte[] sent(Sections sections) {
        return encode(sections.head(), Arrays.copyOfRange(sections.shared(), sections.from(), sections.to()));
    }

    static byte[] sent(Content content) {
        return sent(ToAmqp10.encode(queued(content), 0));
    }

    static Received toAmqp10(Content content) {
        return decoded(sent(content));
    }

    /** What a 1.0 reader gets after a 0-9-1 consumer has published the message again. */
    static Received again(Object... sections) {
        return toAmqp10(toAmqp091(sections));
    }

    static Received decoded(byte[] bytes) {
        ProtonBuffer buffer = ProtonBufferAllocator.defaultAllocator().copy(bytes);
        var decoder = CodecFactory.getDefaultDecoder();
        Received message = new Received();
        while (buffer.isReadable()) {
            message.add(decoder.readObject(buffer, decoder.newDecoderState()));
        }
        return message;
    }

    /** The value in a form whose {@code equals} looks at the content of arrays and sections. */
    static Object plain(Object value) {
        if (value instanceof Section<?> section) {
            return Arrays.asList(section.getType(), plain(section.getValue()));
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new HashMap<>();
            map.forEach((key, item) -> entries.put(plain(key), plain(item)));
            return entries;
        } else if (value instanceof List<?> list) {
            return list.stream().map(Trips::plain).toList();
        } else if (value instanceof DescribedType described) {
            return Arrays.asList("described", plain(described.getDescriptor()), plain(described.getDescribed()));
        } else if (value instanceof Binary binary) {
            return plain(binary.asByteArray());
        } else if (value != null && value.getClass().isArray()) {
            return List.of(
                    value.getClass(),
                    IntStream.range(0, Array.getLength(value))
                            .mapToObj(i -> plain(Array.get(value, i)))
                            .toList());
        }
        return value;
    }

    /** A message as protonj2 reads it. */
    static final class Received {
        Header header = new Header();
        Properties properties = new Properties();
        DeliveryAnnotations deliveryAnnotations;
        Footer footer;
        final Map<String, Object> annotations = new HashMap<>();
        final Map<String, Object> applicationProperties = new HashMap<>();
        final List<Object> body = new ArrayList<>();

        private void add(Object section) {
            if (section instanceof Header read) {
                header = read;
            } else if (section instanceof DeliveryAnnotations read) {
                deliveryAnnotations = read;
            } else if (section instanceof MessageAnnotations read) {
                read.getValue().forEach((name, value) -> annotations.put(name.toString(), value));
            } else if (section instanceof Properties read) {
                properties = read;
            } else if (section instanceof ApplicationProperties read) {
                applicationProperties.putAll(read.getValue());
            } else if (section instanceof Footer read) {
                footer = read;
            } else {
                body.add(plain(section));
            }
        }

        Object messageType() {
            return annotations.get("x-opt-jms-msg-type");
        }
    }
}
