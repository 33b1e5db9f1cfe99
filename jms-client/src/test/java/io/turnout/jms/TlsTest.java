package io.turnout.jms;

import static io.turnout.jms.Texts.send;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JDK ends TLS in front of the broker. One self-signed certificate, for localhost, serves both sides. */
class TlsTest {
    private static final String PASSWORD = "hunter2";

    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    @TempDir
    static Path directory;

    private static SSLContext server;

    @BeforeAll
    static void makeCertificate() throws Exception {
        Path pkcs12 = directory.resolve("both.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", pkcs12.toString()));
        command.addAll(List.of(
                ("-genkeypair -alias a -keyalg EC -dname CN=guest -ext san=dns:localhost -storepass " + PASSWORD)
                        .split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor(), is(0));

        KeyStore store = KeyStore.getInstance(pkcs12.toFile(), PASSWORD.toCharArray());
        Files.writeString(
                directory.resolve("both.pem"),
                pem("CERTIFICATE", store.getCertificate("a").getEncoded())
                        + pem(
                                "PRIVATE KEY",
                                store.getKey("a", PASSWORD.toCharArray()).getEncoded()));
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        server = SSLContext.getInstance("TLS");
        server.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    }

    private static String pem(String label, byte[] content) {
        return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(content));
    }

    private static Connection connect(String host, String options) throws Exception {
        SSLServerSocket listener = (SSLServerSocket)
                server.getServerSocketFactory().createServerSocket(0, 5, InetAddress.getLoopbackAddress());
        listener.setNeedClientAuth(options.contains("keyStore"));
        broker.closeLater(new CuttingProxy(listener, broker.port()));
        return broker.connectTo(
                "amqps://" + host + ":" + listener.getLocalPort() + "?" + options.replace("DIR", directory.toString()));
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, trustStore=DIR/both.pem",
        "localhost, trustStore=DIR/both.pem&keyStore=DIR/both.pem",
        "localhost, trustStore=DIR/both.p12&trustStorePassword=hunter2&keyStore=DIR/both.p12&keyStorePassword=hunter2",
        "127.0.0.1, trustStore=DIR/both.pem&verifyHost=false"
    })
    void messagesPassOverATrustedConnection(String host, String options) throws Exception {
        Queue queue = broker.newQueue();

        send(connect(host, options).createSession(), queue, "private");

        assertThat(broker.drain(queue), contains("private"));
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, '', certification path",
        "127.0.0.1, trustStore=DIR/both.pem, subject alternative",
        "localhost, trustStore=DIR/none.pem, cannot read trustStore",
        "localhost, keyStore=DIR/both.p12&keyStorePassword=hunter22, cannot read keyStore"
    })
    void anythingElseIsRefusedWithItsCause(String host, String options, String cause) {
        JMSException refusal = assertThrows(JMSException.class, () -> connect(host, options));

        assertThat(refusal.getMessage(), allOf(containsString(cause), not(containsString(PASSWORD))));
    }
}
