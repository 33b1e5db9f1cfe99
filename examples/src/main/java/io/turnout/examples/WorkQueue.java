package io.turnout.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.util.List;

/** Workers share a queue. With a prefetch of one, a job goes to whoever is free, and outlives a worker that quits. */
final class WorkQueue {
    private static final String JOBS = "jobs";

    private WorkQueue() {}

    static void run(Connection connection) throws Exception {
        Channel boss = connection.createChannel();
        boss.queueDeclare(JOBS, true, false, false, null);
        for (String job : List.of("encode a film", "resize a photo", "send an email")) {
            boss.basicPublish("", JOBS, null, job.getBytes(UTF_8));
        }

        Channel adasChannel = connection.createChannel();
        Inbox ada = hire(adasChannel);
        report("Ada starts", ada.next());

        Inbox bob = hire(connection.createChannel());
        report("Bob finishes", bob.take());
        report("Bob finishes", bob.take());

        System.out.println("Ada quits without acknowledging");
        adasChannel.close();
        report("Bob finishes", bob.take());
    }

    private static Inbox hire(Channel channel) throws IOException {
        channel.basicQos(1);
        return new Inbox(channel, JOBS);
    }

    private static void report(String event, Delivery job) {
        System.out.println(event + ": " + Inbox.text(job) + (job.getEnvelope().isRedeliver() ? " (redelivered)" : ""));
    }
}
