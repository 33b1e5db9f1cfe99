package io.turnout.jms.internal.classic;

import io.turnout.internal.amqp.TurnoutMethod.Push;
import io.turnout.jms.internal.message.Acknowledger;
import io.turnout.jms.internal.message.MessageDecoder;
import io.turnout.jms.internal.message.TurnoutMessage;
import io.turnout.jms.internal.session.AckMode;
import io.turnout.jms.internal.session.BrokerSession;
import io.turnout.jms.internal.session.Feed;
import io.turnout.jms.internal.session.Turn;
import io.turnout.jms.internal.wire.Deadline;
import io.turnout.jms.internal.wire.Delivery;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageListener;
import org.jspecify.annotations.Nullable;

/** Turns a session's deliveries into messages, on the thread that consumes them. */
final class Handover {
    /** What a receive makes of a message. */
    interface Reader<T> {
        T read(Message message) throws JMSException;
    }

    private final TurnoutSession session;
    private final BrokerSession broker;
    private final MessageDecoder decoder;
    private final Acknowledger acknowledgeAll;

    Handover(TurnoutSession session, BrokerSession broker, MessageDecoder decoder) {
        this.session = session;
        this.broker = broker;
        this.decoder = decoder;
        this.acknowledgeAll = message -> session.acknowledge();
    }

    Feed.Handler to(MessageListener listener) {
        return turn -> {
            Message message = open(turn);
            if (message == null) {
                return Turn.Outcome.EXPIRED;
            }
            listener.onMessage(message);
            return Turn.Outcome.CONSUMED;
        };
    }

    <T> @Nullable T receive(Feed feed, Deadline deadline, Reader<T> reader) throws JMSException {
        while (true) {
            Turn turn = broker.receiver().take(feed, deadline);
            if (turn == null) {
                return null;
            }
            Turn.Outcome outcome = Turn.Outcome.FAILED;
            try {
                Message message = open(turn);
                if (message != null) {
                    T result = reader.read(message);
                    outcome = Turn.Outcome.CONSUMED;
                    return result;
                }
                outcome = Turn.Outcome.EXPIRED;
            } catch (MessageFormatException e) {
                outcome = Turn.Outcome.UNREAD;
                throw e;
            } finally {
                broker.settlement().finish(turn, outcome);
            }
        }
    }

    /** Null if the message expired while it waited here. */
    private @Nullable Message open(Turn turn) throws JMSException {
        Delivery delivery = turn.delivery();
        Push push = delivery.push();
        TurnoutMessage message = decoder.decode(
                push.exchange(),
                push.routingKey(),
                delivery.properties(),
                delivery.body(),
                turn.source(),
                push.deliveryCount(),
                push.redelivered());
        long expiration = message.getJMSExpiration();
        if (expiration != 0 && expiration <= System.currentTimeMillis()) {
            return null;
        }
        if (push.tag() != 0 && broker.mode() == AckMode.CLIENT) {
            message.acknowledger(acknowledgeAll);
        } else if (push.tag() != 0 && broker.mode() == AckMode.INDIVIDUAL) {
            message.acknowledger(acknowledged -> {
                session.checkOpen();
                broker.settlement().acknowledgeOne(delivery);
            });
        }
        return message;
    }
}
