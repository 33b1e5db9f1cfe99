package io.turnout.appservers;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** A broker, a database and a server with the shop in it, for all tests of a class. Logs stay in target/sites. */
@Tag("appservers")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 5, unit = TimeUnit.MINUTES)
abstract class ServerFixture {
    Path folder;
    Broker broker;
    Ledger ledger;
    AppServer server;

    abstract AppServer server(Site site) throws Exception;

    Edition edition() {
        return Edition.JAKARTA;
    }

    Path rar() {
        return edition().rar();
    }

    /** Starts what the server is to connect to, and returns its URL. */
    String startBroker() throws Exception {
        broker.start();
        return "amqp://127.0.0.1:" + broker.port();
    }

    @BeforeAll
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void startEverything() throws Exception {
        folder = Folders.empty(
                Path.of("target", "sites", getClass().getSimpleName()).toAbsolutePath());
        broker = new Broker(folder);
        ledger = new Ledger(folder);
        server = server(new Site(folder, edition(), rar(), startBroker(), ledger.url()));
        server.install();
        server.start();
        server.deploy(War.SHOP);
    }

    @BeforeEach
    void clearTheLedger() throws Exception {
        ledger.clear();
    }

    @AfterAll
    void stopEverything() throws Exception {
        if (server != null) {
            server.kill();
        }
        broker.kill();
        ledger.close();
    }
}
