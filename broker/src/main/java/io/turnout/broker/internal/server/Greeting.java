package io.turnout.broker.internal.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.turnout.broker.internal.amqp091.Connection;
import io.turnout.broker.internal.amqp10.Amqp10Connection;
import io.turnout.broker.internal.connection.Services;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.transport.Endpoint;
import io.turnout.broker.internal.transport.Transport;
import io.turnout.internal.amqp.Frames;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a new connection's protocol header, and from then on passes everything to that protocol. */
final class Greeting implements Endpoint {
    /** Some old clients ask for 0-9 and then speak 0-9-1. */
    private static final byte[] AMQP_0_9 = {'A', 'M', 'Q', 'P', 1, 1, 0, 9};

    private final Services services;
    private final Transport transport;
    private final Set<Endpoint> everyone;
    private final byte[] header = new byte[Frames.PROTOCOL_HEADER.length];
    private int headerBytes;
    private Timers.@Nullable Timer patience;
    private @Nullable Endpoint protocol;

    Greeting(Services services, Transport transport, Set<Endpoint> everyone) {
        this.services = services;
        this.transport = transport;
        this.everyone = everyone;
    }

    void opened() {
        everyone.add(this);
        Kernel kernel = services.core().kernel();
        patience = kernel.timers().after(kernel.limits().handshakeMillis(), transport::close);
    }

    @Override
    public void read(ByteBuf in) {
        if (headerBytes < header.length) {
            int length = Math.min(header.length - headerBytes, in.readableBytes());
            in.readBytes(header, headerBytes, length);
            headerBytes += length;
            if (headerBytes == header.length) {
                choose();
            }
        }
        if (protocol != null) {
            protocol.read(in);
        }
    }

    @Override
    public void writable() {
        if (protocol != null) {
            protocol.writable();
        }
    }

    @Override
    public void closed() {
        stopWaiting();
        if (everyone.remove(this) && protocol != null) {
            protocol.closed();
        }
    }

    @Override
    public void shutDown() {
        if (protocol == null) {
            transport.close();
        } else {
            protocol.shutDown();
        }
    }

    private void choose() {
        if (Arrays.equals(header, Frames.PROTOCOL_HEADER) || Arrays.equals(header, AMQP_0_9)) {
            stopWaiting();
            Connection connection = new Connection(services, transport);
            protocol = connection;
            connection.start();
        } else if (Amqp10Connection.understands(header)) {
            stopWaiting();
            Amqp10Connection connection = new Amqp10Connection(services, transport);
            protocol = connection;
            connection.start(header);
        } else {
            transport.write(Unpooled.copiedBuffer(Frames.PROTOCOL_HEADER));
            transport.closeAfterWrites();
        }
    }

    private void stopWaiting() {
        if (patience != null) {
            patience.cancel();
        }
    }
}
