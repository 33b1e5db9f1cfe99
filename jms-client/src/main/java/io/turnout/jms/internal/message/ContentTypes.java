package io.turnout.jms.internal.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.internal.amqp.WireText;
import jakarta.jms.MessageFormatException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a MIME type says about a body: whether it is text, and in which character set. */
final class ContentTypes {
    static final String TEXT = "text/plain";
    static final String JSON = "application/json";
    static final String JAVA_OBJECT = "application/x-java-serialized-object";

    private static final Pattern TEXTUAL = Pattern.compile(
            "\\s*(text/[^;]*|application/(json|xml|xml-dtd|javascript|ecmascript)|[^;]*\\+(json|xml))\\s*(;.*)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern CHARSET =
            Pattern.compile(";\\s*charset\\s*=\\s*\"?([^\\s;\"]+)", Pattern.CASE_INSENSITIVE);

    private ContentTypes() {}

    static boolean isText(String contentType) {
        return contentType.equals(TEXT)
                || contentType.equals(JSON)
                || TEXTUAL.matcher(contentType).matches();
    }

    static boolean isJavaObject(String contentType) {
        return contentType.split(";", -1)[0].trim().equalsIgnoreCase(JAVA_OBJECT);
    }

    /** The text, or null if the body is not valid in the type's character set or that is unknown. */
    static @Nullable String decode(byte[] body, @Nullable String contentType) {
        try {
            Charset charset = charset(contentType);
            return charset.equals(UTF_8)
                    ? WireText.decodeValid(body, 0, body.length)
                    : charset.newDecoder().decode(ByteBuffer.wrap(body)).toString();
        } catch (CharacterCodingException | IllegalArgumentException e) {
            return null;
        }
    }

    static byte[] encode(String text, @Nullable String contentType) throws MessageFormatException {
        try {
            Charset charset = charset(contentType);
            if (charset.equals(UTF_8)) {
                return text.getBytes(UTF_8);
            }
            ByteBuffer encoded = charset.newEncoder().encode(CharBuffer.wrap(text));
            byte[] bytes = new byte[encoded.remaining()];
            encoded.get(bytes);
            return bytes;
        } catch (CharacterCodingException | IllegalArgumentException | UnsupportedOperationException e) {
            throw Conversions.formatError(
                    "The text cannot be written as '" + contentType + "'; name another charset, or none for UTF-8", e);
        }
    }

    private static Charset charset(@Nullable String contentType) {
        if (contentType == null || contentType.indexOf(';') < 0) {
            return UTF_8;
        }
        Matcher parameter = CHARSET.matcher(contentType);
        return parameter.find() ? Charset.forName(parameter.group(1)) : UTF_8;
    }
}
