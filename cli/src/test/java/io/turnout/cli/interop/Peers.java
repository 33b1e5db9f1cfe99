package io.turnout.cli.interop;

import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One broker for a test class, and one connection to it for each client that the class asks for. */
final class Peers implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private final Map<Client, Peer> connected = new EnumMap<>(Client.class);
    private Broker broker;

    Peer of(Client client) throws Exception {
        if (!connected.containsKey(client)) {
            connected.put(client, client.connect(broker.port()));
        }
        return connected.get(client);
    }

    String url() {
        return "amqp://127.0.0.1:" + broker.port();
    }

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        broker = Broker.start(BrokerConfig.builder().port(0).build());
    }

    /** A failed test may have broken its connections, which would fail the later ones too. */
    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        if (context.getExecutionException().isPresent()) {
            disconnect();
        }
        for (Peer peer : connected.values()) {
            peer.reset();
        }
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        try {
            disconnect();
        } finally {
            broker.close();
        }
    }

    private void disconnect() throws Exception {
        for (Client client : Client.values()) {
            Peer peer = connected.remove(client);
            if (peer != null) {
                peer.disconnect();
            }
        }
    }
}
