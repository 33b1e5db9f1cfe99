package io.turnout.broker;

import static io.turnout.broker.Traffic.drain;
import static io.turnout.broker.Traffic.numbers;
import static io.turnout.broker.Traffic.publish;
import static io.turnout.broker.Traffic.refusalOf;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.turnout.internal.amqp.BasicMethod;
import io.turnout.internal.amqp.ConnectionMethod;
import io.turnout.internal.amqp.Frames;
import io.turnout.internal.amqp.MessageProperties;
import java.io.IOException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @Test
    void theServerDescribesItselfWithEveryPropertyThatRabbitMqSends() throws Exception {
        assertThat(
                broker.channel().getConnection().getServerProperties().keySet(),
                containsInAnyOrder(
                        "product", "version", "platform", "cluster_name", "copyright", "information", "capabilities"));
    }

    @Test
    void aWrongPasswordIsRefusedByName() throws Exception {
        ConnectionFactory factory = broker.factory();
        factory.setPassword("wrong");
        Exception refusal = assertThrows(AuthenticationFailureException.class, factory::newConnection);
        assertThat(refusal.getMessage(), containsString("ACCESS_REFUSED"));
    }

    @Test
    void anUnknownVhostIsRefusedByName() throws Exception {
        ConnectionFactory factory = broker.factory();
        factory.setVirtualHost("elsewhere");
        assertThat(
                assertThrows(IOException.class, factory::newConnection)
                        .getCause()
                        .getMessage(),
                containsString("elsewhere"));
    }

    @Test
    void aSilentClientGetsHeartbeatsAndIsThenDropped() throws Exception {
        try (RawClient client = new RawClient(broker.port())) {
            client.open(1);
            assertThat(client.heartbeatsUntilClosed(), greaterThan(0));
        }
    }

    @Test
    void aClientWhoseCloseOvertookItsOtherFramesCanFinishWritingThem() throws Exception {
        byte[] moreThanTheSocketsHold = new byte[32 << 20];
        try (RawClient client = new RawClient(broker.port())) {
            client.open(0);
            client.send(0, new ConnectionMethod.Close(200, "", 0, 0));
            client.send(
                    1,
                    new BasicMethod.Publish("", "late", false, false),
                    new RawClient.Content(MessageProperties.builder().build(), moreThanTheSocketsHold));
            client.expect(ConnectionMethod.CloseOk.class);
        }
    }

    @Test
    void anotherProtocolIsToldWhichOneIsSpoken() throws Exception {
        try (RawClient client = new RawClient(broker.port())) {
            client.write(new byte[] {'A', 'M', 'Q', 'P', 9, 9, 9, 9});
            assertArrayEquals(Frames.PROTOCOL_HEADER, client.readUntilClosed());
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "bad frame end,             01 0001 00000004 005a000a 00, 501",
        "unknown frame type,        09 0001 00000000 ce, 501",
        "frame above frame-max,     01 0001 7fffffff, 501",
        "body without a publish,    03 0001 00000001 00 ce, 505",
        "channel that is not open,  01 0007 00000004 005a000a ce, 504",
        "channel opened twice,      01 0001 00000005 0014000a00 ce, 504"
    })
    void aMalformedFrameClosesOnlyItsOwnConnection(String fault, String hex, int code) throws Exception {
        Channel bystander = broker.channel();
        for (int copies : new int[] {1, 10_000}) {
            try (RawClient client = new RawClient(broker.port())) {
                client.open(0);
                client.write(HexFormat.of().parseHex(hex.replace(" ", "").repeat(copies)));
                assertThat(fault, client.expect(ConnectionMethod.Close.class).replyCode(), is(code));
            }
        }
        assertThat(bystander.queueDeclare().getQueue(), startsWith("amq.gen-"));
    }

    @Test
    void aChannelErrorLeavesOtherChannelsOpenAndItsNumberFree() throws Exception {
        Channel failing = broker.channel();
        Channel other = failing.getConnection().createChannel();
        assertThat(refusalOf(failing, () -> failing.queueDeclarePassive("missing")), is(404));
        String queue = other.queueDeclare().getQueue();
        assertThat(
                other.getConnection().createChannel(failing.getChannelNumber()).messageCount(queue), is(0L));
    }

    @Test
    void aLostSocketGivesBackWhatItHeld() throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, null);
        publish(channel, "q", numbers(0, 2));
        assertThat(channel.messageCount("q"), is(2L));
        try (RawClient client = new RawClient(broker.port())) {
            client.open(0);
            client.send(1, new BasicMethod.Get("q", false));
            client.expect(BasicMethod.GetOk.class);
        }
        await().until(() -> channel.messageCount("q") == 2);
        assertThat(drain(channel, "q"), contains(0, 1));
    }

    @Test
    void commandsSentBehindAGetFromDiskTakeEffectBeforeTheConnectionCloses() throws Exception {
        Channel channel = broker.channel();
        channel.queueDeclare("q", true, false, false, null);
        publish(channel, "q", numbers(0, 3));
        channel.messageCount("q");
        channel = broker.restart();
        try (RawClient client = new RawClient(broker.port())) {
            client.open(0);
            ByteBuf frames = Unpooled.buffer();
            Frames.method(frames, 1, new BasicMethod.Get("q", false));
            Frames.method(frames, 1, new BasicMethod.Get("q", false));
            Frames.method(frames, 1, new BasicMethod.Ack(2, true));
            Frames.method(frames, 0, new ConnectionMethod.Close(200, "", 0, 0));
            client.write(ByteBufUtil.getBytes(frames));
            assertThat(client.expect(BasicMethod.GetOk.class).deliveryTag(), is(1L));
            assertThat(client.expect(BasicMethod.GetOk.class).deliveryTag(), is(2L));
            client.expect(ConnectionMethod.CloseOk.class);
        }
        assertThat(drain(channel, "q"), contains(2));
    }

    @Test
    void aTakenPortIsNamed() throws Exception {
        BrokerConfig config = BrokerConfig.builder().port(broker.port()).build();
        assertThat(
                assertThrows(IOException.class, () -> Broker.start(config)).getMessage(),
                containsString(":" + broker.port()));
    }

    @Test
    void aLockedDataFolderIsNamedAndItsOwnerCarriesOn() throws Exception {
        Channel channel = broker.channel();
        BrokerConfig config =
                BrokerConfig.builder().port(0).dataDirectory(broker.folder()).build();
        assertThat(
                assertThrows(IOException.class, () -> Broker.start(config)).getMessage(),
                containsString(broker.folder().toString()));
        assertThat(channel.queueDeclare("q", true, false, false, null).getQueue(), is("q"));
    }
}
