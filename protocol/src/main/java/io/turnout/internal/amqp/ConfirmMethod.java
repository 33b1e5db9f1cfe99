package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;

/** Publisher confirms. */
public sealed interface ConfirmMethod extends Method {
    int CLASS_ID = 85;

    @Override
    default int classId() {
        return CLASS_ID;
    }

    record Select(boolean noWait) implements ConfirmMethod {
        @Override
        public int methodId() {
            return 10;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeBoolean(noWait);
        }
    }

    record SelectOk() implements ConfirmMethod {
        @Override
        public int methodId() {
            return 11;
        }
    }
}
