package io.turnout.management.internal.http;

import com.sun.net.httpserver.Headers;
import io.turnout.cluster.internal.link.Conduit;
import io.turnout.cluster.internal.node.Leadership;
import io.turnout.cluster.internal.node.Node;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Has a cluster's leader answer the calls that any node gets. Only the leader can check a login. */
public final class Relay implements Dispatch.Backend {
    /** Long enough for an election. */
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    record CallHeading(
            String method, String uri, Map<String, List<String>> headers, String host, int port, String via) {}

    /** Once the caller has logged in, the follower says the same back and sends the body. */
    record Verdict(boolean loggedIn) {}

    record AnswerHeading(int status, Map<String, String> headers, long length, boolean hasBody) {}

    private final Node node;
    private final Answers answers;

    public Relay(Node node, Answers answers) {
        this.node = node;
        this.answers = answers;
    }

    @Override
    public Response answer(Call call) throws IOException {
        long start = System.nanoTime();
        do {
            Leadership own = node.leadership();
            if (own != null) {
                return answers.answer(call, new Site(own.control(), node.front().ports(), own));
            }
            Conduit leader = call.via() == null ? node.callLeader() : null;
            Response response = leader == null ? null : forward(call, leader, start);
            if (response != null) {
                return response;
            }
        } while (waitAWhile(start));
        return HttpError.unavailable(node.situation()).toResponse();
    }

    /** The leader's end. */
    public void serve(Conduit follower) throws IOException {
        CallHeading heading = follower.receive(CallHeading.class);
        Headers headers = new Headers();
        headers.putAll(heading.headers());
        InetSocketAddress remote = new InetSocketAddress(InetAddress.getByName(heading.host()), heading.port());
        AtomicBoolean loggedIn = new AtomicBoolean();
        InputStream body = follower.input();
        Response response = answer(
                new Call(heading.method(), URI.create(heading.uri()), headers, remote, body, heading.via(), () -> {
                    loggedIn.set(true);
                    follower.send(new Verdict(true));
                    // Until the follower has heard that, it may take the call to another leader.
                    follower.receive(Verdict.class);
                }));
        try {
            if (loggedIn.get()) {
                body.transferTo(OutputStream.nullOutputStream());
            } else {
                follower.send(new Verdict(false));
            }
            Response.Body content = heading.method().equals("HEAD") ? null : response.body();
            follower.send(new AnswerHeading(response.status(), response.headers(), response.length(), content != null));
            if (content != null) {
                OutputStream out = follower.output();
                content.writeTo(out);
                out.flush();
            }
        } finally {
            response.cleanUp().run();
        }
    }

    /** Null if the leader has gone before it could act on the call, and there is time to find another. */
    private @Nullable Response forward(Call call, Conduit leader, long start) throws IOException {
        boolean loggedIn = false;
        try {
            // A zone names an interface of this machine, which the leader's may lack.
            String host = InetAddress.getByAddress(call.remote().getAddress().getAddress())
                    .getHostAddress();
            leader.send(new CallHeading(
                    call.method(),
                    call.uri().toString(),
                    call.headers(),
                    host,
                    call.remote().getPort(),
                    node.id()));
            loggedIn = leader.receive(Verdict.class).loggedIn();
            if (loggedIn) {
                call.onLogin().run();
                leader.send(new Verdict(true));
                OutputStream out = leader.output();
                call.body().transferTo(out);
                out.flush();
            }
            leader.finish();
            AnswerHeading answer = leader.receive(AnswerHeading.class);
            return new Response(
                    answer.status(),
                    answer.headers(),
                    answer.length(),
                    answer.hasBody() ? leader.input()::transferTo : null,
                    leader::close);
        } catch (IOException e) {
            leader.close();
            boolean again = !loggedIn && hasTime(start);
            return again
                    ? null
                    : HttpError.unavailable("the leader did not answer: " + e.getMessage())
                            .toResponse();
        }
    }

    private static boolean hasTime(long start) {
        return System.nanoTime() - start < PATIENCE.toNanos();
    }

    private static boolean waitAWhile(long start) throws InterruptedIOException {
        try {
            Thread.sleep(50);
            return hasTime(start);
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }
}
