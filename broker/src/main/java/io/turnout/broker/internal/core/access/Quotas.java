package io.turnout.broker.internal.core.access;

import io.turnout.broker.internal.core.kernel.Limits;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.HashMap;
import java.util.Map;

/** Counts connections, channels and queues against their limits. Limits that RabbitMQ has refuse in its words. */
public final class Quotas {
    private final Limits limits;
    private final Authorizer authorizer;
    private final ObjectBudget objects;
    private final Map<String, Integer> connectionsByUser = new HashMap<>();
    private final Map<String, Integer> channelsByUser = new HashMap<>();
    private int connections;
    private int queues;

    public Quotas(Limits limits, Authorizer authorizer) {
        this.limits = limits;
        this.authorizer = authorizer;
        this.objects = new ObjectBudget(limits.objectBytes());
    }

    public ObjectBudget objects() {
        return objects;
    }

    public void openConnection(String user, String vhost, int openInVhost) {
        int vhostMax = authorizer.vhostLimits(vhost).maxConnections();
        int userMax = authorizer.userLimits(user).maxConnections();
        if (isReached(limits.maxConnections(), connections)) {
            throw notAllowed(
                    "connection refused: the broker's max-connections (" + limits.maxConnections() + ") is reached");
        }
        if (isReached(vhostMax, openInVhost)) {
            throw notAllowed("access to vhost '" + vhost + "' refused for user '" + user + "': connection limit ("
                    + vhostMax + ") is reached");
        }
        if (isReached(userMax, connectionsByUser.getOrDefault(user, 0))) {
            throw notAllowed(
                    "connection refused for user '" + user + "': user connection limit (" + userMax + ") is reached");
        }
        objects.checkRoomForConnection();
        connections++;
        add(connectionsByUser, user, 1);
    }

    public void closeConnection(String user) {
        connections--;
        add(connectionsByUser, user, -1);
    }

    public void openChannel(String user) {
        int max = authorizer.userLimits(user).maxChannels();
        if (isReached(max, channelsByUser.getOrDefault(user, 0))) {
            throw notAllowed("number of channels opened for user '" + user
                    + "' has reached the maximum allowed user limit of (" + max + ")");
        }
        add(channelsByUser, user, 1);
    }

    public void closeChannels(String user, int count) {
        add(channelsByUser, user, -count);
    }

    public void checkRoomForQueue(String queue, String vhost, int queuesInVhost) {
        int vhostMax = authorizer.vhostLimits(vhost).maxQueues();
        if (isReached(vhostMax, queuesInVhost)) {
            throw noRoom(queue, "queue limit in vhost '" + vhost + "' (" + vhostMax + ")");
        }
        if (isReached(limits.maxQueues(), queues)) {
            throw noRoom(queue, "the broker's max-queues (" + limits.maxQueues() + ")");
        }
        objects.checkRoomToDeclare("queue '" + queue + "'");
    }

    /** Apart from the check, since a restart and a dead letter make their queues whatever the limit. */
    public void countQueues(int change) {
        queues += change;
    }

    private static boolean isReached(int max, int count) {
        return max >= 0 && count >= max;
    }

    private static void add(Map<String, Integer> counts, String user, int change) {
        if (counts.merge(user, change, Integer::sum) == 0) {
            counts.remove(user);
        }
    }

    private static AmqpException notAllowed(String text) {
        return new AmqpException(ReplyCode.NOT_ALLOWED, text);
    }

    private static AmqpException noRoom(String queue, String limit) {
        return new AmqpException(
                ReplyCode.PRECONDITION_FAILED, "cannot declare queue '" + queue + "': " + limit + " is reached");
    }
}
