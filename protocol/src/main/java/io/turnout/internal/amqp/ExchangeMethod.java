package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Exchanges and the bindings between them. */
public sealed interface ExchangeMethod extends Method {
    int CLASS_ID = 40;

    @Override
    default int classId() {
        return CLASS_ID;
    }

    record Declare(
            String exchange,
            String type,
            boolean passive,
            boolean durable,
            boolean autoDelete,
            boolean internal,
            boolean noWait,
            Map<String, @Nullable Object> arguments)
            implements ExchangeMethod {
        @Override
        public int methodId() {
            return 10;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, exchange);
            Arguments.shortString(out, type);
            out.writeByte(Arguments.bit(0, passive)
                    | Arguments.bit(1, durable)
                    | Arguments.bit(2, autoDelete)
                    | Arguments.bit(3, internal)
                    | Arguments.bit(4, noWait));
            FieldTables.write(out, arguments);
        }
    }

    record DeclareOk() implements ExchangeMethod {
        @Override
        public int methodId() {
            return 11;
        }
    }

    record Delete(String exchange, boolean ifUnused, boolean noWait) implements ExchangeMethod {
        @Override
        public int methodId() {
            return 20;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, exchange);
            out.writeByte(Arguments.bit(0, ifUnused) | Arguments.bit(1, noWait));
        }
    }

    record DeleteOk() implements ExchangeMethod {
        @Override
        public int methodId() {
            return 21;
        }
    }

    record Bind(
            String destination,
            String source,
            String routingKey,
            boolean noWait,
            Map<String, @Nullable Object> arguments)
            implements ExchangeMethod {
        @Override
        public int methodId() {
            return 30;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, destination);
            Arguments.shortString(out, source);
            Arguments.shortString(out, routingKey);
            out.writeBoolean(noWait);
            FieldTables.write(out, arguments);
        }
    }

    record BindOk() implements ExchangeMethod {
        @Override
        public int methodId() {
            return 31;
        }
    }

    record Unbind(
            String destination,
            String source,
            String routingKey,
            boolean noWait,
            Map<String, @Nullable Object> arguments)
            implements ExchangeMethod {
        @Override
        public int methodId() {
            return 40;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, destination);
            Arguments.shortString(out, source);
            Arguments.shortString(out, routingKey);
            out.writeBoolean(noWait);
            FieldTables.write(out, arguments);
        }
    }

    record UnbindOk() implements ExchangeMethod {
        @Override
        public int methodId() {
            return 51;
        }
    }
}
