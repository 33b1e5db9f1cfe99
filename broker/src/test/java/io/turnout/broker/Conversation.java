package io.turnout.broker;

import io.turnout.internal.amqp.AccessMethod;
import io.turnout.internal.amqp.BasicMethod;
import io.turnout.internal.amqp.ChannelMethod;
import io.turnout.internal.amqp.ConnectionMethod;
import io.turnout.internal.amqp.ExchangeMethod;
import io.turnout.internal.amqp.Method;
import io.turnout.internal.amqp.QueueMethod;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Says lines of {@link Notation} to a broker on one channel, which is opened again whenever the broker closes it. At
 * the end it deletes what it has declared.
 */
final class Conversation implements AutoCloseable {
    /** Both brokers answer this obsolete method in its turn and do nothing else, so it marks the end of a reply. */
    private static final String MARKER = "Access.Request";

    private final int port;
    private final Set<String> tidying = new LinkedHashSet<>();
    private RawClient client;

    Conversation(int port) throws IOException {
        this.port = port;
        connect();
    }

    /** Returns all that the broker answers, sorted, having waited for at least so many methods. */
    List<String> say(String line, int atLeast) throws IOException, ReflectiveOperationException {
        send(line);
        return hear(atLeast);
    }

    void send(String line) throws IOException, ReflectiveOperationException {
        Notation notation = new Notation(line);
        Method method = notation.method();
        if (method instanceof BasicMethod.Publish) {
            client.send(1, method, notation.content());
        } else {
            client.send(method instanceof ConnectionMethod ? 0 : 1, method);
        }
        if (method instanceof QueueMethod.Declare declare && !declare.passive()) {
            tidying.add("Queue.Delete '" + declare.queue() + "'");
        } else if (method instanceof ExchangeMethod.Declare declare && !declare.passive()) {
            tidying.add("Exchange.Delete '" + declare.exchange() + "'");
        }
    }

    List<String> hear(int atLeast) throws IOException, ReflectiveOperationException {
        List<String> heard = new ArrayList<>();
        boolean marked = false;
        while (true) {
            if (!marked && heard.size() >= atLeast) {
                send(MARKER);
                marked = true;
            }
            Method method = client.expect(Method.class);
            if (method instanceof AccessMethod.RequestOk) {
                break;
            }
            heard.add(Notation.show(method, client.contentOf(method)));
            if (reopenedAfter(method)) {
                break;
            }
        }
        return heard.stream().sorted().toList();
    }

    @Override
    public void close() throws IOException, ReflectiveOperationException {
        for (String line : tidying) {
            say(line, 1);
        }
        client.close();
    }

    private boolean reopenedAfter(Method method) throws IOException {
        if (method instanceof ChannelMethod.Close) {
            client.send(1, new ChannelMethod.CloseOk());
            client.send(1, new ChannelMethod.Open());
            client.expect(ChannelMethod.OpenOk.class);
            return true;
        }
        if (method instanceof ConnectionMethod.Close) {
            client.send(0, new ConnectionMethod.CloseOk());
            client.close();
            connect();
            return true;
        }
        return false;
    }

    private void connect() throws IOException {
        client = new RawClient(port);
        client.open(0);
    }
}
