package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opening, tuning and closing a connection. */
public sealed interface ConnectionMethod extends Method {
    int CLASS_ID = 10;

    @Override
    default int classId() {
        return CLASS_ID;
    }

    record Start(
            int versionMajor,
            int versionMinor,
            Map<String, @Nullable Object> serverProperties,
            String mechanisms,
            String locales)
            implements ConnectionMethod {
        @Override
        public int methodId() {
            return 10;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeByte(versionMajor);
            out.writeByte(versionMinor);
            FieldTables.write(out, serverProperties);
            Arguments.longString(out, mechanisms);
            Arguments.longString(out, locales);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Opaque bytes, and a secret that toString must not show.
    record StartOk(Map<String, @Nullable Object> clientProperties, String mechanism, byte[] response, String locale)
            implements ConnectionMethod {
        @Override
        public int methodId() {
            return 11;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            FieldTables.write(out, clientProperties);
            Arguments.shortString(out, mechanism);
            Arguments.longBytes(out, response);
            Arguments.shortString(out, locale);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Opaque bytes, and a secret that toString must not show.
    record Secure(byte[] challenge) implements ConnectionMethod {
        @Override
        public int methodId() {
            return 20;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.longBytes(out, challenge);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Opaque bytes, and a secret that toString must not show.
    record SecureOk(byte[] response) implements ConnectionMethod {
        @Override
        public int methodId() {
            return 21;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.longBytes(out, response);
        }
    }

    record Tune(int channelMax, int frameMax, int heartbeat) implements ConnectionMethod {
        @Override
        public int methodId() {
            return 30;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(channelMax);
            out.writeInt(frameMax);
            out.writeShort(heartbeat);
        }
    }

    record TuneOk(int channelMax, int frameMax, int heartbeat) implements ConnectionMethod {
        @Override
        public int methodId() {
            return 31;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(channelMax);
            out.writeInt(frameMax);
            out.writeShort(heartbeat);
        }
    }

    record Open(String virtualHost) implements ConnectionMethod {
        @Override
        public int methodId() {
            return 40;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.shortString(out, virtualHost);
            out.writeByte(0);
            out.writeByte(0);
        }
    }

    record OpenOk() implements ConnectionMethod {
        @Override
        public int methodId() {
            return 41;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeByte(0);
        }
    }

    record Close(int replyCode, String replyText, int failedClassId, int failedMethodId) implements ConnectionMethod {
        @Override
        public int methodId() {
            return 50;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(replyCode);
            Arguments.shortString(out, replyText);
            out.writeShort(failedClassId);
            out.writeShort(failedMethodId);
        }
    }

    record CloseOk() implements ConnectionMethod {
        @Override
        public int methodId() {
            return 51;
        }
    }

    record Blocked(String reason) implements ConnectionMethod {
        @Override
        public int methodId() {
            return 60;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.shortString(out, reason);
        }
    }

    record Unblocked() implements ConnectionMethod {
        @Override
        public int methodId() {
            return 61;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Opaque bytes, and a secret that toString must not show.
    record UpdateSecret(byte[] newSecret, String reason) implements ConnectionMethod {
        @Override
        public int methodId() {
            return 70;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.longBytes(out, newSecret);
            Arguments.shortString(out, reason);
        }
    }

    record UpdateSecretOk() implements ConnectionMethod {
        @Override
        public int methodId() {
            return 71;
        }
    }
}
