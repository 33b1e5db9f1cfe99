package io.turnout.internal.amqp;

import io.netty.buffer.ByteBuf;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Publishing, delivering and settling messages. */
public sealed interface BasicMethod extends Method {
    int CLASS_ID = 60;

    @Override
    default int classId() {
        return CLASS_ID;
    }

    record Qos(int prefetchSize, int prefetchCount, boolean global) implements BasicMethod {
        @Override
        public int methodId() {
            return 10;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeInt(prefetchSize);
            out.writeShort(prefetchCount);
            out.writeBoolean(global);
        }
    }

    record QosOk() implements BasicMethod {
        @Override
        public int methodId() {
            return 11;
        }
    }

    record Consume(
            String queue,
            String consumerTag,
            boolean noLocal,
            boolean noAck,
            boolean exclusive,
            boolean noWait,
            Map<String, @Nullable Object> arguments)
            implements BasicMethod {
        @Override
        public int methodId() {
            return 20;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, queue);
            Arguments.shortString(out, consumerTag);
            out.writeByte(Arguments.bit(0, noLocal)
                    | Arguments.bit(1, noAck)
                    | Arguments.bit(2, exclusive)
                    | Arguments.bit(3, noWait));
            FieldTables.write(out, arguments);
        }
    }

    record ConsumeOk(String consumerTag) implements BasicMethod {
        @Override
        public int methodId() {
            return 21;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.shortString(out, consumerTag);
        }
    }

    record Cancel(String consumerTag, boolean noWait) implements BasicMethod {
        @Override
        public int methodId() {
            return 30;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.shortString(out, consumerTag);
            out.writeBoolean(noWait);
        }
    }

    record CancelOk(String consumerTag) implements BasicMethod {
        @Override
        public int methodId() {
            return 31;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.shortString(out, consumerTag);
        }
    }

    record Publish(String exchange, String routingKey, boolean mandatory, boolean immediate) implements BasicMethod {
        @Override
        public int methodId() {
            return 40;
        }

        @Override
        public boolean hasContent() {
            return true;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, exchange);
            Arguments.shortString(out, routingKey);
            out.writeByte(Arguments.bit(0, mandatory) | Arguments.bit(1, immediate));
        }
    }

    record Return(int replyCode, String replyText, String exchange, String routingKey) implements BasicMethod {
        @Override
        public int methodId() {
            return 50;
        }

        @Override
        public boolean hasContent() {
            return true;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(replyCode);
            Arguments.shortString(out, replyText);
            Arguments.shortString(out, exchange);
            Arguments.shortString(out, routingKey);
        }
    }

    record Deliver(String consumerTag, long deliveryTag, boolean redelivered, String exchange, String routingKey)
            implements BasicMethod {
        @Override
        public int methodId() {
            return 60;
        }

        @Override
        public boolean hasContent() {
            return true;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            Arguments.shortString(out, consumerTag);
            out.writeLong(deliveryTag);
            out.writeBoolean(redelivered);
            Arguments.shortString(out, exchange);
            Arguments.shortString(out, routingKey);
        }
    }

    record Get(String queue, boolean noAck) implements BasicMethod {
        @Override
        public int methodId() {
            return 70;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeShort(0);
            Arguments.shortString(out, queue);
            out.writeBoolean(noAck);
        }
    }

    record GetOk(long deliveryTag, boolean redelivered, String exchange, String routingKey, int messageCount)
            implements BasicMethod {
        @Override
        public int methodId() {
            return 71;
        }

        @Override
        public boolean hasContent() {
            return true;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeLong(deliveryTag);
            out.writeBoolean(redelivered);
            Arguments.shortString(out, exchange);
            Arguments.shortString(out, routingKey);
            out.writeInt(messageCount);
        }
    }

    record GetEmpty() implements BasicMethod {
        @Override
        public int methodId() {
            return 72;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeByte(0);
        }
    }

    record Ack(long deliveryTag, boolean multiple) implements BasicMethod {
        @Override
        public int methodId() {
            return 80;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeLong(deliveryTag);
            out.writeBoolean(multiple);
        }
    }

    record Reject(long deliveryTag, boolean requeue) implements BasicMethod {
        @Override
        public int methodId() {
            return 90;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeLong(deliveryTag);
            out.writeBoolean(requeue);
        }
    }

    record RecoverAsync(boolean requeue) implements BasicMethod {
        @Override
        public int methodId() {
            return 100;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeBoolean(requeue);
        }
    }

    record Recover(boolean requeue) implements BasicMethod {
        @Override
        public int methodId() {
            return 110;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeBoolean(requeue);
        }
    }

    record RecoverOk() implements BasicMethod {
        @Override
        public int methodId() {
            return 111;
        }
    }

    record Nack(long deliveryTag, boolean multiple, boolean requeue) implements BasicMethod {
        @Override
        public int methodId() {
            return 120;
        }

        @Override
        public void writeArguments(ByteBuf out) {
            out.writeLong(deliveryTag);
            out.writeByte(Arguments.bit(0, multiple) | Arguments.bit(1, requeue));
        }
    }
}
