package io.turnout.examples;

import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;

/** Services log to topics named {@code logs.SERVICE.LEVEL}, and each reader picks its share with wildcards. */
final class CentralLogging {
    private CentralLogging() {}

    static void run(String url) {
        try (JMSContext context = new TurnoutConnectionFactory(url).createContext()) {
            JMSConsumer archive = context.createConsumer(context.createTopic("logs.#"));
            JMSConsumer pager = context.createConsumer(context.createTopic("logs.*.error"));
            JMSConsumer billingTeam = context.createConsumer(context.createTopic("logs.billing.*"));

            log(context, "logs.shop.info", "order placed");
            log(context, "logs.billing.info", "invoice sent");
            log(context, "logs.shop.error", "out of stock");

            print("archive", archive);
            print("pager", pager);
            print("billing team", billingTeam);
        }
    }

    private static void log(JMSContext context, String topic, String line) {
        context.createProducer().send(context.createTopic(topic), line);
    }

    /** A persistent send returns once its message is routed, so there is nothing to wait for. */
    private static void print(String name, JMSConsumer reader) {
        String line;
        while ((line = reader.receiveBodyNoWait(String.class)) != null) {
            System.out.println(name + ": " + line);
        }
    }
}
