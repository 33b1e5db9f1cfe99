package io.turnout.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.internal.amqp10.wire.Codec;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.ProtonBufferUtils;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBufferAllocator;
import org.apache.qpid.protonj2.codec.CodecFactory;
import org.apache.qpid.protonj2.codec.Decoder;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.apache.qpid.protonj2.types.messaging.Terminus;
import org.apache.qpid.protonj2.types.security.SaslCode;
import org.apache.qpid.protonj2.types.security.SaslInit;
import org.apache.qpid.protonj2.types.security.SaslMechanisms;
import org.apache.qpid.protonj2.types.security.SaslOutcome;
import org.apache.qpid.protonj2.types.security.SaslPerformative;
import org.apache.qpid.protonj2.types.transport.Attach;
import org.apache.qpid.protonj2.types.transport.Begin;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.apache.qpid.protonj2.types.transport.Detach;
import org.apache.qpid.protonj2.types.transport.Disposition;
import org.apache.qpid.protonj2.types.transport.ErrorCondition;
import org.apache.qpid.protonj2.types.transport.Flow;
import org.apache.qpid.protonj2.types.transport.Open;
import org.apache.qpid.protonj2.types.transport.Role;
import org.apache.qpid.protonj2.types.transport.Transfer;

/** An AMQP 1.0 client that sends exactly the frames that a test tells it to, on one session. */
final class RawAmqp10Client implements AutoCloseable {
    static final byte[] SASL_HEADER = {'A', 'M', 'Q', 'P', 3, 1, 0, 0};
    static final byte[] AMQP_HEADER = {'A', 'M', 'Q', 'P', 0, 1, 0, 0};
    static final int WIDE_WINDOW = 1_000_000;

    /** A frame that the broker sent. An empty one has no performative. */
    record Frame(Object performative, ProtonBuffer payload) {}

    /** A whole message that the broker sent. */
    record Received(Transfer transfer, List<Object> sections) {
        Object body() {
            return sections.stream()
                    .filter(AmqpValue.class::isInstance)
                    .map(section -> (Object) ((AmqpValue<?>) section).getValue())
                    .findFirst()
                    .orElseThrow();
        }

        long deliveryCount() {
            return sections.get(0) instanceof Header header ? header.getDeliveryCount() : 0;
        }
    }

    private final Socket socket;
    private final DataInputStream in;
    private int nextHandle;
    private int nextDeliveryId;
    private int framesReceived;
    private int windowEnd;

    RawAmqp10Client(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(TestBroker.PATIENCE_MILLIS);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(socket.getInputStream());
    }

    static Open plainOpen() {
        return new Open().setContainerId(UUID.randomUUID().toString());
    }

    static SaslInit plain(String user, String password) {
        return new SaslInit()
                .setMechanism(Symbol.valueOf("PLAIN"))
                .setInitialResponse(new Binary(("\0" + user + "\0" + password).getBytes(UTF_8)));
    }

    static Source source(String address, String... capabilities) {
        return new Source()
                .setAddress(address)
                .setCapabilities(Stream.of(capabilities).map(Symbol::valueOf).toArray(Symbol[]::new));
    }

    static byte[] encode(Object... values) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (Object value : values) {
            bytes.writeBytes((value instanceof SaslPerformative ? Codec.forSasl() : Codec.forAmqp()).encode(value));
        }
        return bytes.toByteArray();
    }

    static byte[] text(String body) {
        return encode(new Header().setDurable(true), new AmqpValue<>(body));
    }

    static byte[] frame(Object performative, byte[] payload) {
        byte[] body = encode(performative);
        int size = 8 + body.length + payload.length;
        return ByteBuffer.allocate(size)
                .putInt(size)
                .put(new byte[] {2, (byte) (performative instanceof SaslPerformative ? 1 : 0), 0, 0})
                .put(body)
                .put(payload)
                .array();
    }

    List<String> greet() throws IOException {
        write(SASL_HEADER);
        assertArrayEquals(SASL_HEADER, readHeader());
        return Stream.of(expect(SaslMechanisms.class).getSaslServerMechanisms())
                .map(Symbol::toString)
                .toList();
    }

    SaslCode logIn(SaslInit init) throws IOException {
        greet();
        send(init);
        return expect(SaslOutcome.class).getCode();
    }

    /** Follows a login, and returns the broker's open. */
    Open open(Open open) throws IOException {
        write(AMQP_HEADER);
        send(open);
        assertArrayEquals(AMQP_HEADER, readHeader());
        return expect(Open.class);
    }

    /** Logs in as guest, and begins the session. */
    RawAmqp10Client start(Open open, int window) throws IOException {
        assertEquals(SaslCode.OK, logIn(plain("guest", "guest")));
        open(open);
        return begin(window);
    }

    RawAmqp10Client begin(int window) throws IOException {
        windowEnd = window;
        send(new Begin().setNextOutgoingId(0).setIncomingWindow(window).setOutgoingWindow(WIDE_WINDOW));
        expect(Begin.class);
        return this;
    }

    /** An attach with a new handle, to be completed and given to {@link #attach}. */
    Attach link(Role role) {
        Attach attach = new Attach()
                .setName("link-" + nextHandle)
                .setHandle(nextHandle++)
                .setRole(role);
        return attach.setInitialDeliveryCount(0);
    }

    Attach attach(Attach attach) throws IOException {
        send(attach);
        return expect(Attach.class);
    }

    /** Attaches a link to send on, and returns its handle. */
    long sender(Terminus target) throws IOException {
        Attach answer = attach(link(Role.SENDER).setTarget(target));
        assertNotNull(answer.getTarget(), "the link was refused");
        return answer.getHandle();
    }

    long sender(String address) throws IOException {
        return sender(new Target().setAddress(address));
    }

    /** Attaches a link to receive on, gives it credit, and returns its handle. */
    long receiver(Attach attach, int credit) throws IOException {
        assertNotNull(attach(attach).getSource(), "the link was refused");
        send(flow(attach.getHandle(), 0, credit));
        return attach.getHandle();
    }

    long receiver(Source source, int credit) throws IOException {
        return receiver(link(Role.RECEIVER).setSource(source), credit);
    }

    /** The error with which the broker refuses the link. */
    ErrorCondition refusalOf(Attach attach) throws IOException {
        Attach answer = attach(attach);
        assertNull(attach.getRole() == Role.SENDER ? answer.getTarget() : answer.getSource());
        return expect(Detach.class).getError();
    }

    Detach detach(long handle, boolean closed) throws IOException {
        send(new Detach().setHandle(handle).setClosed(closed));
        return expect(Detach.class);
    }

    Flow flow(long handle, int deliveryCount, long credit) {
        return sessionFlow().setHandle(handle).setDeliveryCount(deliveryCount).setLinkCredit(credit);
    }

    void widenWindow(int frames) throws IOException {
        windowEnd += frames;
        send(sessionFlow());
    }

    /** The first transfer of a new delivery. */
    Transfer transfer(long handle) {
        return new Transfer()
                .setHandle(handle)
                .setDeliveryTag(new byte[] {(byte) nextDeliveryId})
                .setMessageFormat(0)
                .setDeliveryId(nextDeliveryId++);
    }

    /** Sends a message, and returns what the broker makes of it. */
    DeliveryState publish(Transfer transfer, byte[] message) throws IOException {
        write(frame(transfer, message));
        return expect(Disposition.class).getState();
    }

    void publish(long handle, String... bodies) throws IOException {
        for (String body : bodies) {
            assertInstanceOf(Accepted.class, publish(transfer(handle), text(body)));
        }
    }

    Received receive() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Transfer transfer;
        do {
            Frame frame = nextOf(Transfer.class);
            transfer = (Transfer) frame.performative();
            bytes.writeBytes(ProtonBufferUtils.toByteArray(frame.payload()));
        } while (transfer.getMore());
        ProtonBuffer message = ProtonByteArrayBufferAllocator.wrapped(bytes.toByteArray());
        List<Object> sections = new ArrayList<>();
        while (message.isReadable()) {
            sections.add(decode(CodecFactory.getDecoder(), message));
        }
        return new Received(transfer, sections);
    }

    void settle(Received message, DeliveryState state) throws IOException {
        send(disposition(message, state).setSettled(true));
    }

    Disposition disposition(Received message, DeliveryState state) {
        return new Disposition()
                .setRole(Role.RECEIVER)
                .setFirst(message.transfer().getDeliveryId())
                .setState(state);
    }

    /** All that the broker sends up to its answer to an echo, and so in answer to everything before. */
    List<Object> sync() throws IOException {
        send(sessionFlow().setEcho(true));
        List<Object> sent = new ArrayList<>();
        for (Object next = next().performative();
                !(next instanceof Flow flow) || flow.hasHandle();
                next = next().performative()) {
            sent.add(next);
        }
        return sent;
    }

    long transfersSoFar() throws IOException {
        return sync().stream().filter(Transfer.class::isInstance).count();
    }

    void send(Object performative) throws IOException {
        write(frame(performative, new byte[0]));
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    byte[] readHeader() throws IOException {
        return in.readNBytes(8);
    }

    /** The next frame, heartbeats and unwanted flows aside, which must be of that type. */
    <T> T expect(Class<T> type) throws IOException {
        return type.cast(nextOf(type).performative());
    }

    Frame next() throws IOException {
        int size = in.readInt();
        boolean sasl = (in.readInt() >> 16 & 0xFF) == 1;
        ProtonBuffer body = ProtonByteArrayBufferAllocator.wrapped(in.readNBytes(size - 8));
        Object performative = body.isReadable()
                ? decode(sasl ? CodecFactory.getSaslDecoder() : CodecFactory.getDecoder(), body)
                : null;
        framesReceived += performative instanceof Transfer ? 1 : 0;
        return new Frame(performative, body);
    }

    void expectEndOfStream() {
        assertThrows(EOFException.class, this::next);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private static Object decode(Decoder decoder, ProtonBuffer bytes) {
        return decoder.readObject(bytes, decoder.newDecoderState());
    }

    private Flow sessionFlow() {
        return new Flow()
                .setNextIncomingId(framesReceived)
                .setIncomingWindow(windowEnd - framesReceived)
                .setNextOutgoingId(nextDeliveryId)
                .setOutgoingWindow(WIDE_WINDOW);
    }

    private Frame nextOf(Class<?> type) throws IOException {
        Frame frame = next();
        while (frame.performative() == null || (frame.performative() instanceof Flow && type != Flow.class)) {
            frame = next();
        }
        assertInstanceOf(type, frame.performative(), frame.performative().toString());
        return frame;
    }
}
