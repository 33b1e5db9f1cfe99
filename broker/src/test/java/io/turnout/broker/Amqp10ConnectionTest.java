package io.turnout.broker;

import static io.turnout.broker.RawAmqp10Client.AMQP_HEADER;
import static io.turnout.broker.RawAmqp10Client.SASL_HEADER;
import static io.turnout.broker.RawAmqp10Client.WIDE_WINDOW;
import static io.turnout.broker.RawAmqp10Client.frame;
import static io.turnout.broker.RawAmqp10Client.plain;
import static io.turnout.broker.RawAmqp10Client.plainOpen;
import static io.turnout.broker.RawAmqp10Client.source;
import static io.turnout.broker.RawAmqp10Client.text;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.security.SaslChallenge;
import org.apache.qpid.protonj2.types.security.SaslCode;
import org.apache.qpid.protonj2.types.security.SaslInit;
import org.apache.qpid.protonj2.types.security.SaslOutcome;
import org.apache.qpid.protonj2.types.security.SaslResponse;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.Attach;
import org.apache.qpid.protonj2.types.transport.Begin;
import org.apache.qpid.protonj2.types.transport.Close;
import org.apache.qpid.protonj2.types.transport.Detach;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.apache.qpid.protonj2.types.transport.Open;
import org.apache.qpid.protonj2.types.transport.Role;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Amqp10ConnectionTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @Test
    void onlyPlainIsOfferedByDefault() throws Exception {
        assertEquals(List.of("PLAIN"), broker.socket10().greet());
        assertEquals(SaslCode.AUTH, broker.socket10().logIn(new SaslInit().setMechanism(Symbol.valueOf("ANONYMOUS"))));
        assertEquals(SaslCode.AUTH, broker.socket10().logIn(new SaslInit().setMechanism(Symbol.valueOf("EXTERNAL"))));
    }

    @Test
    void aClientThatSkipsSaslIsToldToUseIt() throws Exception {
        RawAmqp10Client client = broker.socket10();
        client.write(AMQP_HEADER);

        assertArrayEquals(SASL_HEADER, client.readHeader());
        client.expectEndOfStream();
    }

    @Test
    void theAnonymousUserNeedsNoCredentialsAndHasItsOwnRights() throws Exception {
        broker.configure(settings -> settings.anonymousUser("ann"));
        Tenant ann = new Tenant(broker);
        ann.add();
        ann.grant("/", "open", "open", "open");
        RawAmqp10Client withSasl = broker.socket10();
        assertEquals(SaslCode.OK, withSasl.logIn(new SaslInit().setMechanism(Symbol.valueOf("ANONYMOUS"))));

        for (RawAmqp10Client client : List.of(withSasl, broker.socket10())) {
            client.open(plainOpen());
            client.begin(WIDE_WINDOW).publish(client.sender("open"), "hello");
            Attach closed = client.link(Role.RECEIVER).setSource(source("closed"));
            assertEquals(AmqpError.UNAUTHORIZED_ACCESS, client.refusalOf(closed).getCondition());
        }
    }

    @ParameterizedTest
    @CsvSource({"guest, wrong", "nobody, guest"})
    void aFailedLoginGetsNoFurtherThoughItSendsOn(String user, String password) throws Exception {
        RawAmqp10Client client = sendingWithoutWaiting(plain(user, password));

        assertEquals(SaslCode.AUTH, client.expect(SaslOutcome.class).getCode());
        client.expectEndOfStream();
        assertNull(
                broker.ask((core, accounts) -> core.realm("/").host().queues().find("early")));
    }

    @Test
    void whatIsSentWhileAPasswordIsHashedIsKept() throws Exception {
        broker.configure(settings -> settings.firstAdministrator("root", "a long password"));
        RawAmqp10Client client = sendingWithoutWaiting(plain("root", "a long password"));

        assertEquals(SaslCode.OK, client.expect(SaslOutcome.class).getCode());
        assertArrayEquals(AMQP_HEADER, client.readHeader());
        client.expect(Open.class);
        client.expect(Begin.class);
        assertEquals("early", client.expect(Attach.class).getSource().getAddress());
    }

    @Test
    void aPasswordMayComeInAnswerToAChallenge() throws Exception {
        RawAmqp10Client client = broker.socket10();
        client.greet();
        client.send(new SaslInit().setMechanism(Symbol.valueOf("PLAIN")));
        client.expect(SaslChallenge.class);
        client.send(new SaslResponse().setResponse(plain("guest", "guest").getInitialResponse()));

        assertEquals(SaslCode.OK, client.expect(SaslOutcome.class).getCode());
    }

    @Test
    void failedLoginsCountTogetherWithThoseOfTheOtherProtocol() throws Exception {
        broker.configure(settings -> settings.maxFailedLogins(1));
        assertEquals(SaslCode.AUTH, broker.socket10().logIn(plain("guest", "wrong")));

        assertThat(Tenant.refusalOf(broker::channel), containsString("max-failed-logins"));
        assertEquals(SaslCode.AUTH, broker.socket10().logIn(plain("guest", "guest")));
    }

    @Test
    void theHostnameChoosesTheVhost() throws Exception {
        Tenant ann = new Tenant(broker);
        ann.add();
        ann.grantAll("shop");
        RawAmqp10Client client = broker.socket10();
        client.logIn(plain("ann", "secret"));
        client.open(plainOpen().setHostname("vhost:shop"));
        client.begin(WIDE_WINDOW).publish(client.sender("orders"), "one");

        assertNotNull(broker.ask(
                (core, accounts) -> core.realm("shop").host().queues().find("orders")));
        assertThat(
                refusalOf(plainOpen().setHostname("vhost:shop")).getDescription(),
                containsString("refused for user 'guest'"));
    }

    @Test
    void aSoleContainerKeepsItsIdToItselfUntilItCloses() throws Exception {
        Open sole = new Open()
                .setContainerId("app")
                .setDesiredCapabilities(Symbol.valueOf("sole-connection-for-container"));
        RawAmqp10Client first = broker.socket10().start(sole, WIDE_WINDOW);

        assertEquals(
                Map.of(Symbol.valueOf("invalid-field"), Symbol.valueOf("container-id")),
                refusalOf(sole).getInfo());
        first.send(new Close());
        assertNull(first.expect(Close.class).getError());
        first.expectEndOfStream();
        broker.socket10().start(sole, WIDE_WINDOW);
    }

    @Test
    void aContainerIdIsEitherSharedOrOneConnectionsAlone() throws Exception {
        Open sharing = new Open().setContainerId("app");
        Open sole = sharing.copy().setDesiredCapabilities(Symbol.valueOf("sole-connection-for-container"));
        List<RawAmqp10Client> sharers =
                List.of(broker.socket10().start(sharing, 1), broker.socket10().start(sharing, 1));

        for (RawAmqp10Client sharer : sharers) {
            assertEquals(AmqpError.INVALID_FIELD, refusalOf(sole).getCondition());
            sharer.send(new Close());
            sharer.expect(Close.class);
        }

        broker.socket10().start(sole, 1);
        assertEquals(AmqpError.INVALID_FIELD, refusalOf(sharing).getCondition());
    }

    @Test
    void anOpenPastTheConnectionLimitOrWithImpossibleTermsIsRefused() throws Exception {
        broker.configure(settings -> settings.maxConnections(1));
        assertThat(refusalOf(plainOpen().setMaxFrameSize(511)).getDescription(), containsString("max-frame-size"));
        assertThat(refusalOf(plainOpen().setIdleTimeout(1)).getDescription(), containsString("idle-time-out"));
        broker.session10();

        assertThat(refusalOf(plainOpen()).getDescription(), containsString("max-connections"));
    }

    @Test
    void aQuietConnectionGetsHeartbeatsAndASilentOneIsClosed() throws Exception {
        broker.configure(settings -> settings.heartbeat(Duration.ofSeconds(1)));
        RawAmqp10Client client = broker.socket10();
        client.logIn(plain("guest", "guest"));

        assertEquals(1000, client.open(plainOpen().setIdleTimeout(150)).getIdleTimeout());
        assertNull(client.next().performative());
        assertThat(client.expect(Close.class).getError().getDescription(), containsString("idle-time-out"));
    }

    @Test
    void aLoginThatStallsIsDropped() throws Exception {
        broker.configure(settings -> settings.handshakeTimeout(Duration.ofMillis(500)));
        RawAmqp10Client client = broker.socket10();
        client.greet();

        client.expectEndOfStream();
    }

    @ParameterizedTest
    @CsvSource({
        "7fffffff02000000, amqp:connection:framing-error",
        "0000000402000000, amqp:connection:framing-error",
        "0000000801000000, amqp:connection:framing-error",
        "0000000802070000, amqp:connection:framing-error",
        "000000090200000041, amqp:connection:framing-error",
        "0000000c020000000053ff00, amqp:decode-error",
        "0000001402000000005312d07fffffff7fffffff, amqp:decode-error",
        "0000000c0200000900531745, amqp:illegal-state",
        "0000001002000000005316c003015207, amqp:session:unattached-handle"
    })
    void aBadFrameClosesItsOwnConnectionOnlyAndGivesItsMessagesBack(String hex, String condition) throws Exception {
        RawAmqp10Client bystander = broker.session10();
        bystander.publish(bystander.sender("q"), "kept");
        RawAmqp10Client client = broker.session10();
        client.receiver(source("q"), 1);
        client.receive();

        client.write(HexFormat.of().parseHex(hex));

        assertEquals(
                condition, client.expect(Close.class).getError().getCondition().toString());
        bystander.receiver(source("q"), 1);
        assertEquals("kept", bystander.receive().body());
    }

    @Test
    void aDeeplyNestedFrameIsRefused() throws Exception {
        Object nested = "core";
        for (int i = 0; i < 200; i++) {
            nested = List.of(nested);
        }
        RawAmqp10Client client = broker.session10();
        client.send(client.link(Role.RECEIVER).setProperties(Map.of(Symbol.valueOf("deep"), nested)));

        assertEquals(
                AmqpError.DECODE_ERROR, client.expect(Close.class).getError().getCondition());
    }

    @Test
    void aClientIsToldWhenItsUserLosesItsRights() throws Exception {
        Tenant ann = new Tenant(broker);
        ann.add();
        ann.grantAll("/");
        RawAmqp10Client client = broker.socket10();
        client.logIn(plain("ann", "secret"));
        client.open(plainOpen());
        client.begin(WIDE_WINDOW).receiver(source("q"), 1);
        long sender = client.sender("other");

        ann.grant("/", "", "", "");

        assertEquals(
                AmqpError.UNAUTHORIZED_ACCESS,
                client.expect(Detach.class).getError().getCondition());
        Rejected rejected = (Rejected) client.publish(client.transfer(sender), text("late"));
        assertEquals(AmqpError.UNAUTHORIZED_ACCESS, rejected.getError().getCondition());
    }

    private RawAmqp10Client sendingWithoutWaiting(SaslInit init) throws IOException {
        RawAmqp10Client client = broker.socket10();
        client.greet();
        byte[] none = {};
        client.write(ByteBufUtil.getBytes(Unpooled.wrappedBuffer(
                frame(init, none),
                AMQP_HEADER,
                frame(plainOpen(), none),
                frame(new Begin().setNextOutgoingId(0).setIncomingWindow(1).setOutgoingWindow(1), none),
                frame(client.link(Role.RECEIVER).setSource(source("early")), none))));
        return client;
    }

    private ErrorCondition refusalOf(Open open) throws IOException {
        RawAmqp10Client client = broker.socket10();
        client.logIn(plain("guest", "guest"));
        assertEquals(
                true, client.open(open).getProperties().get(Symbol.valueOf("amqp:connection-establishment-failed")));
        return client.expect(Close.class).getError();
    }
}
