package io.turnout.jms.internal.message;

import jakarta.jms.MessageFormatException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Java serialization of an ObjectMessage's body. */
final class SerializedObjects {

    private SerializedObjects() {}

    static byte[] write(Serializable value) throws MessageFormatException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw Conversions.formatError(
                    "Cannot serialize the " + value.getClass().getName() + ": " + e, e);
        }
        return bytes.toByteArray();
    }

    static @Nullable Serializable read(byte[] body, ClassAllowList allowList) throws MessageFormatException {
        AllowListFilter filter = new AllowListFilter(allowList, body.length);
        try (ObjectInputStream in = new ContextObjectInputStream(body)) {
            // Setting a filter would otherwise switch off the one that the JVM's operator has set.
            in.setObjectInputFilter(ObjectInputFilter.merge(filter, in.getObjectInputFilter()));
            return (Serializable) in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            throw Conversions.formatError(
                    "Cannot read the message's object: " + Objects.requireNonNullElse(filter.refusal(), e), e);
        }
    }

    /** In a container the application's classes are not visible to the provider's own loader. */
    private static final class ContextObjectInputStream extends ObjectInputStream {
        ContextObjectInputStream(byte[] body) throws IOException {
            super(new ByteArrayInputStream(body));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(
                        description.getName(), false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException e) {
                return super.resolveClass(description);
            }
        }
    }
}
