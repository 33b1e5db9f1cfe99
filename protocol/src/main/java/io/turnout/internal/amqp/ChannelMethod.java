package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;

/** Opening, pausing and closing a channel. */
public sealed interface ChannelMethod extends Method {
    int CLASS_ID = 20;

    @Override
    default int classId() {
        return CLASS_ID;
    }

    record Open() implements ChannelMethod {
        @Override
        public int methodId() {
            return 10;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeByte(0);
        }
    }

    record OpenOk() implements ChannelMethod {
        @Override
        public int methodId() {
            return 11;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeInt(0);
        }
    }

    record Flow(boolean active) implements ChannelMethod {
        @Override
        public int methodId() {
            return 20;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeBoolean(active);
        }
    }

    record FlowOk(boolean active) implements ChannelMethod {
        @Override
        public int methodId() {
            return 21;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeBoolean(active);
        }
    }

    record Close(int replyCode, String replyText, int failedClassId, int failedMethodId) implements ChannelMethod {
        @Override
        public int methodId() {
            return 40;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(replyCode);
            Arguments.shortString(out, replyText);
            out.writeShort(failedClassId);
            out.writeShort(failedMethodId);
        }
    }

    record CloseOk() implements ChannelMethod {
        @Override
        public int methodId() {
            return 41;
        }
    }
}
