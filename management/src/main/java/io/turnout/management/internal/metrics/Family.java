package io.turnout.management.internal.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The meters that each thing of one kind has, for things that come and go. */
final class Family<T> {
    /** Prometheus's format would pass these to a terminal as they are. The backslash keeps any two names apart. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\\\\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

    private final MeterRegistry registry;
    private final List<String> labels;
    private final Function<T, List<String>> labelValues;
    private final List<BiFunction<Member<T>, Tags, Meter>> makers = new ArrayList<>();
    private Map<List<String>, Member<T>> members = new HashMap<>();

    Family(MeterRegistry registry, List<String> labels, Function<T, List<String>> labelValues) {
        this.registry = registry;
        this.labels = labels;
        this.labelValues = labelValues;
    }

    Family<T> gauge(String name, String help, ToDoubleFunction<T> value) {
        makers.add((member, tags) -> Gauge.builder(name, member, held -> value.applyAsDouble(held.latest))
                .description(help)
                .tags(tags)
                .register(registry));
        return this;
    }

    Family<T> counter(String name, String help, ToDoubleFunction<T> value) {
        makers.add((member, tags) -> FunctionCounter.builder(name, member, held -> value.applyAsDouble(held.latest))
                .description(help)
                .tags(tags)
                .register(registry));
        return this;
    }

    /** From now on the meters show these things, and no others. */
    void show(List<T> things) {
        Map<List<String>, Member<T>> present = new HashMap<>();
        for (T thing : things) {
            List<String> key = labelValues.apply(thing);
            Member<T> known = members.remove(key);
            Member<T> member = known == null ? register(thing, key) : known;
            member.latest = thing;
            present.put(key, member);
        }
        members.values().forEach(gone -> gone.meters.forEach(registry::remove));
        members = present;
    }

    private Member<T> register(T thing, List<String> values) {
        Tags tags = Tags.empty();
        for (int i = 0; i < labels.size(); i++) {
            tags = tags.and(labels.get(i), printable(values.get(i)));
        }
        Member<T> member = new Member<>(thing);
        for (BiFunction<Member<T>, Tags, Meter> maker : makers) {
            member.meters.add(maker.apply(member, tags));
        }
        return member;
    }

    private static String printable(String name) {
        return UNPRINTABLE
                .matcher(name)
                .replaceAll(odd ->
                        Matcher.quoteReplacement("\\u{%x}".formatted(odd.group().codePointAt(0))));
    }

    private static final class Member<T> {
        final List<Meter> meters = new ArrayList<>();
        T latest;

        Member(T latest) {
            this.latest = latest;
        }
    }
}
