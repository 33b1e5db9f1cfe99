package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Queues and their bindings. */
public sealed interface QueueMethod extends Method {
    int CLASS_ID = 50;

    @Override
    default int classId() {
        return CLASS_ID;
    }

    record Declare(
            String queue,
            boolean passive,
            boolean durable,
            boolean exclusive,
            boolean autoDelete,
            boolean noWait,
            Map<String, @Nullable Object> arguments)
            implements QueueMethod {
        @Override
        public int methodId() {
            return 10;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, queue);
            out.writeByte(Arguments.bit(0, passive)
                    | Arguments.bit(1, durable)
                    | Arguments.bit(2, exclusive)
                    | Arguments.bit(3, autoDelete)
                    | Arguments.bit(4, noWait));
            FieldTables.write(out, arguments);
        }
    }

    record DeclareOk(String queue, int messageCount, int consumerCount) implements QueueMethod {
        @Override
        public int methodId() {
            return 11;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.shortString(out, queue);
            out.writeInt(messageCount);
            out.writeInt(consumerCount);
        }
    }

    record Bind(
            String queue, String exchange, String routingKey, boolean noWait, Map<String, @Nullable Object> arguments)
            implements QueueMethod {
        @Override
        public int methodId() {
            return 20;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, queue);
            Arguments.shortString(out, exchange);
            Arguments.shortString(out, routingKey);
            out.writeBoolean(noWait);
            FieldTables.write(out, arguments);
        }
    }

    record BindOk() implements QueueMethod {
        @Override
        public int methodId() {
            return 21;
        }
    }

    record Purge(String queue, boolean noWait) implements QueueMethod {
        @Override
        public int methodId() {
            return 30;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, queue);
            out.writeBoolean(noWait);
        }
    }

    record PurgeOk(int messageCount) implements QueueMethod {
        @Override
        public int methodId() {
            return 31;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeInt(messageCount);
        }
    }

    record Delete(String queue, boolean ifUnused, boolean ifEmpty, boolean noWait) implements QueueMethod {
        @Override
        public int methodId() {
            return 40;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, queue);
            out.writeByte(Arguments.bit(0, ifUnused) | Arguments.bit(1, ifEmpty) | Arguments.bit(2, noWait));
        }
    }

    record DeleteOk(int messageCount) implements QueueMethod {
        @Override
        public int methodId() {
            return 41;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeInt(messageCount);
        }
    }

    record Unbind(String queue, String exchange, String routingKey, Map<String, @Nullable Object> arguments)
            implements QueueMethod {
        @Override
        public int methodId() {
            return 50;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, queue);
            Arguments.shortString(out, exchange);
            Arguments.shortString(out, routingKey);
            FieldTables.write(out, arguments);
        }
    }

    record UnbindOk() implements QueueMethod {
        @Override
        public int methodId() {
            return 51;
        }
    }
}
