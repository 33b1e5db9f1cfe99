package io.turnout.examples;

import static io.turnout.broker.BrokerConfig.DEFAULT_HOST;

import com.sun.net.httpserver.HttpServer;
import io.turnout.broker.Broker;
import io.turnout.broker.BrokerConfig;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A web page subscribes to a topic over a WebSocket, and replies to the JMS program that publishes there. */
final class Browser {
    private Browser() {}

    static void run() throws Exception {
        HttpServer site = serve(Scripts.install("browser").folder());
        String origin = "http://" + DEFAULT_HOST + ":" + site.getAddress().getPort();
        BrokerConfig config =
                BrokerConfig.builder().port(0).webSocketOrigins(List.of(origin)).build();
        try (Broker broker = Broker.start(config);
                JMSContext context =
                        new TurnoutConnectionFactory("amqp://" + DEFAULT_HOST + ":" + broker.port()).createContext()) {
            System.out.println("Open " + origin + "/?port=" + broker.port());
            converse(context);
        } finally {
            site.stop(0);
        }
    }

    private static void converse(JMSContext context) throws JMSException {
        System.out.println(
                context.createConsumer(context.createQueue("visitors")).receiveBody(String.class));

        Queue replyQueue = context.createTemporaryQueue();
        context.createProducer()
                .setJMSReplyTo(replyQueue)
                .setJMSCorrelationID("call-1")
                .send(context.createTopic("announcements"), "hello from java");

        Message reply = context.createConsumer(replyQueue).receive();
        System.out.println(reply.getJMSCorrelationID() + ": " + reply.getBody(String.class));
    }

    private static HttpServer serve(Path folder) throws IOException {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getAllByName(DEFAULT_HOST)[0], 0), 0);
        offer(site, "/", "text/html", folder.resolve("index.html"));
        offer(site, "/page.js", "text/javascript", folder.resolve("page.js"));
        offer(site, "/rhea.js", "text/javascript", folder.resolve("node_modules/rhea/dist/rhea-umd.js"));
        site.start();
        return site;
    }

    private static void offer(HttpServer site, String path, String type, Path file) throws IOException {
        byte[] content = Files.readAllBytes(file);
        site.createContext(path, exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", type);
                exchange.sendResponseHeaders(200, content.length);
                exchange.getResponseBody().write(content);
            }
        });
    }
}
