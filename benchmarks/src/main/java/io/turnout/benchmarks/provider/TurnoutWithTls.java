package io.turnout.benchmarks.provider;

import io.turnout.cli.Turnout;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code turnout serve} over TLS alone, with a new certificate in the run's folder, where the driver finds it too. */
public final class TurnoutWithTls {
    private static final String KEY_STORE = "broker.p12";
    private static final String PASSWORD = "benchmark";

    private TurnoutWithTls() {}

    static ConnectionFactory connectionFactory(int port) {
        return new TurnoutConnectionFactory("amqps://" + Provider.HOST + ":" + port + "?trustStore=" + KEY_STORE
                + "&trustStorePassword=" + PASSWORD);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        makeCertificate();
        Path settings = Files.write(
                Path.of("tls.conf"),
                List.of(
                        "port = off",
                        "tls-port = 0",
                        "tls-certificate = " + KEY_STORE,
                        "tls-key-password = " + PASSWORD));
        Turnout.main(
                new String[] {"serve", "--config", settings.toString(), "--http-port", "0", "--data-dir", args[0]});
    }

    private static void makeCertificate() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(
                List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "san=ip:" + Provider.HOST));
        command.addAll(List.of("-keystore", KEY_STORE, "-storepass", PASSWORD));
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IOException("keytool made no certificate");
        }
    }
}
