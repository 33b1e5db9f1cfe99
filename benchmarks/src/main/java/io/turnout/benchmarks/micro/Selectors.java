package io.turnout.benchmarks.micro;

import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.mapping.JmsFields;
import io.turnout.internal.selector.Selector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Selectors that match, evaluated on a message's encoded headers. */
@State(Scope.Thread)
public class Selectors {
    private final MessageProperties order = Order.of(7).properties();
    private final Selector comparisons = Selector.compile("account = 'a7' AND amount > 10");
    private final Selector pattern = Selector.compile("region LIKE '%-e_st'");

    @Benchmark
    public Selector compile() {
        return Selector.compile(comparisons.text());
    }

    @Benchmark
    public boolean compare() {
        return comparisons.matches(name -> JmsFields.get(order, name));
    }

    @Benchmark
    public boolean like() {
        return pattern.matches(name -> JmsFields.get(order, name));
    }
}
