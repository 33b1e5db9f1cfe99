package io.turnout.broker.internal.amqp10.wire;

import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.function.Supplier;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.ProtonBufferAllocator;
import org.apache.qpid.protonj2.buffer.ProtonBufferUtils;
import org.apache.qpid.protonj2.codec.CodecFactory;
import org.apache.qpid.protonj2.codec.Decoder;
import org.apache.qpid.protonj2.codec.DecoderState;
import org.apache.qpid.protonj2.codec.DescribedTypeDecoder;
import org.apache.qpid.protonj2.codec.Encoder;
import org.apache.qpid.protonj2.codec.EncoderState;
import org.apache.qpid.protonj2.codec.TypeDecoder;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.jspecify.annotations.Nullable;

/** Turns bytes into protonj2's types and back. Its decoder bounds nesting, and checks each size against the bytes. */
public final class Codec {
    private static final int FIRST_BYTES = 128;

    private final Decoder decoder;
    private final Encoder encoder;
    private final DecoderState decoding;
    private final EncoderState encoding;

    private Codec(Decoder decoder, Encoder encoder) {
        this.decoder = decoder;
        this.encoder = encoder;
        this.decoding = decoder.newDecoderState();
        this.encoding = encoder.newEncoderState();
    }

    public static Codec forSasl() {
        return new Codec(CodecFactory.getSaslDecoder(), CodecFactory.getSaslEncoder());
    }

    public static Codec forAmqp() {
        return new Codec(BoundedDecoder.SHARED, CodecFactory.getEncoder());
    }

    /** Reads the next value. */
    public @Nullable Object decode(ProtonBuffer in) {
        return guarded(() -> decoder.readObject(in, decoding));
    }

    /** Reads a message as far as its amqp-value section, and returns what that holds. Null if it has none. */
    public @Nullable Object decodeBodyOf(ProtonBuffer message) {
        return guarded(() -> {
            while (message.isReadable()) {
                TypeDecoder<?> section = decoder.readNextTypeDecoder(message, decoding);
                if (section instanceof DescribedTypeDecoder<?> described
                        && (AmqpValue.DESCRIPTOR_CODE.equals(described.getDescriptorCode())
                                || AmqpValue.DESCRIPTOR_SYMBOL.equals(described.getDescriptorSymbol()))) {
                    return decoder.readObject(message, decoding);
                }
                section.readValue(message, decoding);
            }
            return null;
        });
    }

    private @Nullable Object guarded(Supplier<@Nullable Object> reading) {
        try {
            return reading.get();
        } catch (RuntimeException malformed) {
            // Besides its DecodeException, the library lets through those of casts, indexes and setters.
            throw new AmqpException(ReplyCode.SYNTAX_ERROR, "cannot decode a frame: " + malformed.getMessage());
        } finally {
            decoding.reset();
        }
    }

    public byte[] encode(Object value) {
        try (ProtonBuffer out = ProtonBufferAllocator.defaultAllocator().allocate(FIRST_BYTES)) {
            encoder.writeObject(out, encoding, value);
            return ProtonBufferUtils.toByteArray(out);
        } finally {
            encoding.reset();
        }
    }
}
