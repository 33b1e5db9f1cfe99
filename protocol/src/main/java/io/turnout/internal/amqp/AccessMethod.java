package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;

/** The access tickets of AMQP 0-8, which old clients still ask for. */
public sealed interface AccessMethod extends Method {
    int CLASS_ID = 30;

    @Override
    default int classId() {
        return CLASS_ID;
    }

    record Request(String realm, boolean exclusive, boolean passive, boolean active, boolean write, boolean read)
            implements AccessMethod {
        @Override
        public int methodId() {
            return 10;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.shortString(out, realm);
            out.writeByte(Arguments.bit(0, exclusive)
                    | Arguments.bit(1, passive)
                    | Arguments.bit(2, active)
                    | Arguments.bit(3, write)
                    | Arguments.bit(4, read));
        }
    }

    record RequestOk(int ticket) implements AccessMethod {
        @Override
        public int methodId() {
            return 11;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(ticket);
        }
    }
}
