package io.turnout.broker.internal.amqp091;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.amqp.TagSet;
import io.turnout.internal.amqp.TurnoutMethod;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A JMS session that must settle one delivery before it gets the next, since bookkeeping has filled the memory. */
class HeldBackSessionTest {
    private static final long MEMORY_BYTES = 48L << 20;

    private final SteppedBroker broker = new SteppedBroker(MEMORY_BYTES);
    private final SteppedClient session = broker.accept().openSession();

    @BeforeEach
    void receiveTheFirstOfThree() {
        broker.connect().declare("q").publish("q", 1).publish("q", 2).publish("q", 3);
        broker.kernel.memory().charge(MEMORY_BYTES + 1);
        broker.settle();
        session.request("consume", Map.of("consumer", 1, "queue", "q", "messages", 100, "bytes", 1 << 20));
        assertThat(session.bodySizes, contains(1));
    }

    @Test
    void eachAcknowledgementBringsTheNextMessageWhileTheAlarmLasts() {
        acknowledge(1);
        assertThat(session.bodySizes, contains(1, 2));

        acknowledge(2);
        assertThat(session.bodySizes, contains(1, 2, 3));
    }

    @Test
    void aDrainDoesNotWaitForTheAcknowledgementThatOnlyItsCallerCanSend() {
        session.methods.clear();

        session.request("drain", Map.of("consumer", 1, "keep", true));

        assertThat(
                session.methods.stream()
                        .map(reply -> ((TurnoutMethod.Reply) reply).code())
                        .toList(),
                contains(ReplyCode.REPLY_SUCCESS.code()));
    }

    private void acknowledge(long tag) {
        TagSet tags = new TagSet();
        tags.add(tag);
        session.request("ack", Map.of("tags", tags.encode()));
    }
}
