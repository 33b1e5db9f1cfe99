package io.turnout.appservers;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The broker runs inside the server. */
class WildFlyEmbeddedIT extends ServerFixture {
    private int port;

    @Override
    AppServer server(Site site) throws IOException {
        return new WildFly(site);
    }

    @Override
    Path rar() {
        return edition().embeddedRar();
    }

    @Override
    String startBroker() throws IOException {
        port = Ports.free();
        return "embedded:?port=" + port;
    }

    @Test
    void theAdaptersOwnBrokerServesTheShopAndOtherProgramsUntilItIsUndeployed() throws Exception {
        assertThat(server.ask("invoice-and-roll-back?coffee"), is("ok"));
        assertThat(server.ask("invoice?tea"), is("ok"));
        try (JMSContext jms = new TurnoutConnectionFactory("amqp://127.0.0.1:" + port).createContext()) {
            jms.createProducer().send(jms.createQueue("orders"), "jam");

            JMSConsumer invoices = jms.createConsumer(jms.createQueue("invoices"));
            assertThat(invoices.receiveBody(String.class, 60_000), is("tea"));
            assertThat(invoices.receiveBody(String.class, 60_000), is("jam"));
        }
        await().until(ledger::items, contains("tea", "jam"));
        assertThat(server.threads(), hasItem(startsWith("turnout-core")));

        server.undeploy(War.SHOP);
        server.undeployAdapter();

        await().atMost(Duration.ofSeconds(30)).until(server::threads, not(hasItem(AdapterChecks.OUR_THREAD)));
    }
}
