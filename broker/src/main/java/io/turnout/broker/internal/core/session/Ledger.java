package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.internal.amqp.TagSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's outstanding deliveries, in tag order. Whoever takes one out must give it an outcome. */
public final class Ledger {
    private final Map<Long, Delivery> byTag = new LinkedHashMap<>();
    private long lastTag;

    /** A tag for a delivery that needs no acknowledgement. */
    public long nextTag() {
        return ++lastTag;
    }

    public long lastTag() {
        return lastTag;
    }

    public long add(Consumer consumer, Entry entry) {
        return add(consumer, entry, Deadline.NEVER);
    }

    public long add(Consumer consumer, Entry entry, long dueAtMillis) {
        consumer.countUnsettled(1);
        return put(new Delivery(nextTag(), consumer.queue(), entry, consumer).dueAt(dueAtMillis));
    }

    public Optional<Delivery> firstDue() {
        return byTag.values().stream().min(Comparator.comparingLong(Delivery::dueAtMillis));
    }

    /** Takes over a delivery from another session, and returns its tag here. */
    public long adopt(Delivery delivery) {
        return put(delivery.withTag(nextTag()));
    }

    public int size() {
        return byTag.size();
    }

    public boolean has(long tag) {
        return byTag.containsKey(tag);
    }

    public @Nullable Delivery take(long tag) {
        return byTag.remove(tag);
    }

    public List<Delivery> takeThrough(long tag) {
        List<Delivery> taken = new ArrayList<>();
        Iterator<Delivery> deliveries = byTag.values().iterator();
        while (deliveries.hasNext()) {
            Delivery delivery = deliveries.next();
            if (delivery.tag() > tag) {
                break;
            }
            deliveries.remove();
            taken.add(delivery);
        }
        return taken;
    }

    public List<Delivery> takeAll() {
        return takeThrough(Long.MAX_VALUE);
    }

    public List<Delivery> take(TagSet tags) {
        List<Delivery> taken = find(tags);
        taken.forEach(delivery -> byTag.remove(delivery.tag()));
        return taken;
    }

    public List<Delivery> takeIf(Predicate<Delivery> test) {
        List<Delivery> taken = byTag.values().stream().filter(test).toList();
        taken.forEach(delivery -> byTag.remove(delivery.tag()));
        return taken;
    }

    /** The outstanding ones among the tags. The work is bounded by the ledger, however wide the ranges. */
    public List<Delivery> find(TagSet tags) {
        if (tags.size() > byTag.size()) {
            return byTag.values().stream()
                    .filter(delivery -> tags.contains(delivery.tag()))
                    .toList();
        }
        List<Delivery> found = new ArrayList<>((int) tags.size());
        tags.forEach(tag -> {
            Delivery delivery = byTag.get(tag);
            if (delivery != null) {
                found.add(delivery);
            }
        });
        return found;
    }

    /** The outstanding ones from the first tag to the last. The work is bounded by the ledger. */
    public List<Delivery> between(long first, long last) {
        if (first == last) {
            Delivery only = byTag.get(first);
            return only == null ? List.of() : List.of(only);
        }
        Stream<Delivery> found = last - first >= byTag.size()
                ? byTag.values().stream().filter(delivery -> delivery.tag() >= first && delivery.tag() <= last)
                : LongStream.rangeClosed(first, last).mapToObj(byTag::get).filter(Objects::nonNull);
        return found.toList();
    }

    /** Undoes the taking of deliveries, as a rolled-back acknowledgement does. */
    public void putBack(List<Delivery> deliveries) {
        if (!deliveries.isEmpty()) {
            List<Delivery> all = takeAll();
            all.addAll(deliveries);
            all.sort(Comparator.comparingLong(Delivery::tag));
            all.forEach(this::put);
        }
    }

    private long put(Delivery delivery) {
        byTag.put(delivery.tag(), delivery);
        return delivery.tag();
    }
}
