package io.turnout.broker.internal.amqp10;

import io.turnout.broker.internal.amqp10.wire.Codec;
import io.turnout.broker.internal.amqp10.wire.FrameReader;
import io.turnout.broker.internal.amqp10.wire.Wire;
import io.turnout.broker.internal.connection.LogText;
import io.turnout.broker.internal.connection.Services;
import io.turnout.broker.internal.security.Audit;
import io.turnout.broker.internal.security.Authenticator;
import io.turnout.broker.internal.security.Credentials;
import io.turnout.broker.internal.transport.Peer;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.ArrayList;
import java.util.List;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.ProtonBufferUtils;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.security.SaslChallenge;
import org.apache.qpid.protonj2.types.security.SaslCode;
import org.apache.qpid.protonj2.types.security.SaslInit;
import org.apache.qpid.protonj2.types.security.SaslMechanisms;
import org.apache.qpid.protonj2.types.security.SaslOutcome;
import org.apache.qpid.protonj2.types.security.SaslResponse;
import org.jspecify.annotations.Nullable;

/** Takes a connection through SASL. It has a user only once that user has been accepted. */
final class Login {
    static final String ANONYMOUS = "ANONYMOUS";

    private enum Step {
        INIT,
        RESPONSE,
        VERDICT
    }

    private final Amqp10Connection connection;
    private final Services services;
    private final Peer peer;
    private final Codec codec = Codec.forSasl();
    private Step expected = Step.INIT;

    Login(Amqp10Connection connection, Services services, Peer peer) {
        this.connection = connection;
        this.services = services;
        this.peer = peer;
    }

    void start() {
        Symbol[] offered = mechanisms().stream().map(Symbol::valueOf).toArray(Symbol[]::new);
        connection.sendNow(Wire.saslFrame(new SaslMechanisms().setSaslServerMechanisms(offered)));
    }

    void handle(FrameReader.Frame frame) {
        Object performative = frame.sasl() ? codec.decode(frame.body()) : null;
        if (expected == Step.INIT && performative instanceof SaslInit init) {
            begin(init.getMechanism().toString(), init.getInitialResponse());
        } else if (expected == Step.RESPONSE && performative instanceof SaslResponse response) {
            checkPassword(response.getResponse());
        } else {
            throw new AmqpException(ReplyCode.COMMAND_INVALID, "unexpected frame during SASL");
        }
    }

    private List<String> mechanisms() {
        List<String> mechanisms = new ArrayList<>();
        if (peer.certificateName() != null) {
            mechanisms.add(Credentials.EXTERNAL);
        }
        mechanisms.add(Credentials.PLAIN);
        if (services.anonymousUser() != null) {
            mechanisms.add(ANONYMOUS);
        }
        return mechanisms;
    }

    private void begin(String mechanism, @Nullable ProtonBuffer response) {
        if (!mechanisms().contains(mechanism)) {
            refuse("the mechanism " + LogText.quoted(mechanism) + " is not offered");
        } else if (!mechanism.equals(Credentials.PLAIN)) {
            String user = mechanism.equals(ANONYMOUS) ? services.anonymousUser() : peer.certificateName();
            conclude(String.valueOf(user), services.authenticator().logInAs(user, peer));
        } else if (response != null && response.isReadable()) {
            checkPassword(response);
        } else {
            expected = Step.RESPONSE;
            connection.sendNow(Wire.saslFrame(new SaslChallenge().setChallenge(new Binary(new byte[0]))));
        }
    }

    private void checkPassword(ProtonBuffer response) {
        Credentials credentials;
        try {
            credentials = Credentials.parse(Credentials.PLAIN, ProtonBufferUtils.toByteArray(response));
        } catch (AmqpException malformed) {
            refuse(malformed.detail());
            return;
        }
        expected = Step.VERDICT;
        connection.awaitVerdict();
        services.authenticator()
                .logIn(
                        credentials.user(),
                        credentials.password(),
                        peer,
                        verdict -> conclude(credentials.user(), verdict));
    }

    private void conclude(String user, Authenticator.Verdict verdict) {
        if (verdict == Authenticator.Verdict.ACCEPTED) {
            connection.sendNow(Wire.saslFrame(new SaslOutcome().setCode(SaslCode.OK)));
            connection.loggedIn(user);
        } else {
            Audit.refusedLogin(user, peer.address(), Amqp10Connection.PROTOCOL, verdict);
            // Clients take a refusal of the credentials as final.
            turnAway(verdict == Authenticator.Verdict.BUSY ? SaslCode.SYS_TEMP : SaslCode.AUTH);
        }
    }

    private void refuse(String why) {
        Audit.refusedLogin("", peer.address(), Amqp10Connection.PROTOCOL, why);
        turnAway(SaslCode.AUTH);
    }

    private void turnAway(SaslCode code) {
        connection.sendNow(Wire.saslFrame(new SaslOutcome().setCode(code)));
        connection.turnAway();
    }
}
