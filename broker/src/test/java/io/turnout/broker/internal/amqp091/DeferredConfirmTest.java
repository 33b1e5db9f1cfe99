package io.turnout.broker.internal.amqp091;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.turnout.broker.internal.amqp091.wire.Wire;
import io.turnout.broker.internal.core.queue.SlowJournal;
import io.turnout.internal.amqp.BasicMethod;
import io.turnout.internal.amqp.ConfirmMethod;
import io.turnout.internal.amqp.Frames;
import io.turnout.internal.amqp.MessageProperties;
import org.junit.jupiter.api.Test;

/** A publish that is handled as the turn ends, as when input was held back, has its confirm written a turn later. */
class DeferredConfirmTest {
    private final SlowJournal journal = new SlowJournal();
    private final SteppedBroker broker = new SteppedBroker(48L << 20, journal);

    @Test
    void theConfirmStillWaitsForTheSync() {
        SteppedClient client = broker.connect().declare("q").send(new ConfirmMethod.Select(false));
        commit();
        client.methods.clear();

        broker.kernel.agenda().later(client::step);
        client.send(persistentMessage());
        assertThat(client.methods, empty());

        commit();
        assertThat(client.methods, contains(new BasicMethod.Ack(1, false)));
    }

    private void commit() {
        broker.kernel.log().commitThrough(journal.position());
        broker.settle();
    }

    private static ByteBuf persistentMessage() {
        ByteBuf frames = Unpooled.buffer();
        MessageProperties persistent =
                MessageProperties.builder().deliveryMode(2).build();
        Frames.content(
                frames, 1, new BasicMethod.Publish("", "q", false, false), persistent, new byte[1], Wire.FRAME_MAX);
        return frames;
    }
}
