package io.turnout.benchmarks.micro;

import io.turnout.broker.exchange.Binding;
import io.turnout.broker.exchange.Router;
import io.turnout.broker.internal.routing.ExchangeTypes;
import io.turnout.internal.selector.Selector;
import io.turnout.internal.selector.SelectorPlanner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Finds the one binding among many that a message matches. Messages take turns, so that no cache holds just one path. */
@State(Scope.Thread)
public class Routing {
    private record Bound(String key, Map<String, @Nullable Object> arguments, String destination) implements Binding {}

    private record Sent(String key, Order order) {}

    @Param({"1000", "10000"})
    public int bindings;

    private final Router<Bound> topics = newRouter("topic");
    private final Router<Bound> selectors = newRouter("headers");
    private final List<Sent> messages = new ArrayList<>();
    private int turn;

    @Setup
    public void bind() {
        for (int n = 0; n < bindings; n++) {
            topics.add(new Bound("orders.a" + n + ".*", Map.of(), "q" + n));
            Selector selector = Selector.compile("account = 'a" + n + "' AND amount > 10");
            for (Map<String, Object> arguments : SelectorPlanner.plan(selector)) {
                selectors.add(new Bound("", arguments, "q" + n));
            }
            messages.add(new Sent("orders.a" + n + ".paid", Order.of(n)));
        }
        Collections.shuffle(messages, new Random(bindings));
    }

    @Benchmark
    public void byTopic(Blackhole sink) {
        routeNext(topics, sink);
    }

    @Benchmark
    public void bySelector(Blackhole sink) {
        routeNext(selectors, sink);
    }

    private void routeNext(Router<Bound> router, Blackhole sink) {
        turn = (turn + 1) % bindings;
        Sent sent = messages.get(turn);
        router.route(sent.key(), sent.order(), sink::consume);
    }

    private static Router<Bound> newRouter(String type) {
        return Objects.requireNonNull(ExchangeTypes.load().find(type)).newRouter(Map.of());
    }
}
