package io.turnout.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import java.io.IOException;

/** Any client declares the {@link LongestPrefix} exchange by name, like one that is built in. */
final class CustomExchange {
    private static final String CALLS = "calls";

    private CustomExchange() {}

    static void run(Connection connection) throws Exception {
        Channel channel = connection.createChannel();
        channel.exchangeDeclare(CALLS, "x-longest-prefix");
        Inbox london = office(channel, "london", "+4420");
        Inbox britain = office(channel, "britain", "+44");
        Inbox world = office(channel, "world", "+");

        dial(channel, "+12025550143");
        dial(channel, "+442079460000");
        dial(channel, "+441614960000");
        System.out.println("world answers " + Inbox.text(world.take()));
        System.out.println("london answers " + Inbox.text(london.take()));
        System.out.println("britain answers " + Inbox.text(britain.take()));

        System.out.println("london closes");
        channel.queueUnbind("london", CALLS, "+4420");
        dial(channel, "+442079460001");
        System.out.println("britain answers " + Inbox.text(britain.take()));
    }

    private static Inbox office(Channel channel, String name, String prefix) throws IOException {
        channel.queueDeclare(name, true, false, false, null);
        channel.queueBind(name, CALLS, prefix);
        return new Inbox(channel, name);
    }

    private static void dial(Channel channel, String number) throws IOException {
        channel.basicPublish(CALLS, number, null, number.getBytes(UTF_8));
    }
}
