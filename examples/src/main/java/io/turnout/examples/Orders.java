package io.turnout.examples;

import io.turnout.wildfly.Checkout;
import io.turnout.wildfly.WildFly;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Starts the war of {@code examples/orders} in WildFly, whose adapter holds the broker, and plays its customer. */
final class Orders {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final long POLL_MILLIS = 100;

    private final HttpClient http = HttpClient.newHttpClient();
    private final URI shop;

    private Orders(URI shop) {
        this.shop = shop;
    }

    static void run() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(Checkout.file("examples/orders/target"), "server");
        System.err.println("Starting WildFly in " + folder);
        try (WildFly server = WildFly.start(
                folder,
                List.of(Checkout.file("examples/orders/wildfly.cli")),
                List.of(
                        Checkout.file("ra/target/turnout-ra-0.1.0-embedded.rar"),
                        Checkout.file("examples/orders/target/orders.war")),
                List.of("-Xmx512m", "-XX:TieredStopAtLevel=1"))) {
            Orders customer = new Orders(URI.create(server.url() + "/orders/"));
            System.out.print(customer.post("id=1&item=tea"));
            System.out.print(customer.post("id=1&item=cake"));
            System.out.print(customer.post("id=2&item=coffee"));
            System.out.print(customer.shipmentsUpTo("order 2"));

            System.err.printf("%nTry these, then press Enter to stop the server:%n");
            System.err.printf("  curl -d id=3 -d item=milk %s%n  curl %s%n", customer.shop, customer.shop);
            System.in.read();
        }
    }

    private String post(String form) throws IOException, InterruptedException {
        return call(HttpRequest.newBuilder(shop)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(form)));
    }

    private String shipmentsUpTo(String order) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (Instant.now().isBefore(deadline)) {
            String shipments = call(HttpRequest.newBuilder(shop));
            if (shipments.contains(order)) {
                return shipments;
            }
            Thread.sleep(POLL_MILLIS);
        }
        throw new IOException(order + " was not shipped; see server.log in the server's folder");
    }

    private String call(HttpRequest.Builder request) throws IOException, InterruptedException {
        return http.send(request.timeout(PATIENCE).build(), BodyHandlers.ofString())
                .body();
    }
}
