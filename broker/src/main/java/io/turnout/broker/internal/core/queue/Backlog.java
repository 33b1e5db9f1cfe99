package io.turnout.broker.internal.core.queue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue's waiting entries: one lane for each priority that it has seen. */
final class Backlog {
    private static final Lane[] NO_LANES = {};

    private final Bodies bodies;
    private Lane[] lanes = NO_LANES;
    private long size;
    private long bodyBytes;

    /** Null unless the queue keeps last values. */
    private @Nullable LastValues lastValues;

    Backlog(Bodies bodies) {
        this.bodies = bodies;
    }

    /** Highest priority first. The array is replaced and never changed, so it is safe to add while walking it. */
    Lane[] lanes() {
        return lanes;
    }

    /** Starts, stops or changes the keeping of last values. */
    void keepLastValuesBy(@Nullable String header, Queue queue) {
        if (lastValues != null && !lastValues.header().equals(header)) {
            lastValues.clear();
            lastValues = null;
        }
        if (lastValues == null && header != null) {
            lastValues = new LastValues(header, queue, this, bodies.memory());
        }
    }

    LastValues.Progress dropSuperseded() {
        return lastValues == null ? LastValues.Progress.DONE : lastValues.catchUp();
    }

    long size() {
        return size;
    }

    long bodyBytes() {
        return bodyBytes;
    }

    /** Adds the entry, and says whether a cursor may already have passed its place. */
    boolean add(Entry entry) {
        bodies.move(entry, Entry.Place.WAITING);
        size++;
        bodyBytes += entry.bodyBytes;
        boolean behind = lane(entry.priority).add(entry);
        if (behind && lastValues != null) {
            lastValues.revisit(entry);
        }
        return behind;
    }

    void takeOut(Entry entry) {
        lane(entry.priority).remove(entry);
        size--;
        bodyBytes -= entry.bodyBytes;
        bodies.move(entry, Entry.Place.OUT);
        if (lastValues != null) {
            lastValues.forget(entry.id);
        }
    }

    /** The entry that would be delivered first. */
    @Nullable
    Entry head() {
        for (Lane lane : lanes) {
            if (!lane.isEmpty()) {
                return lane.after(0);
            }
        }
        return null;
    }

    @Nullable
    Entry find(long id) {
        for (Lane lane : lanes) {
            Entry entry = lane.find(id);
            if (entry != null) {
                return entry;
            }
        }
        return null;
    }

    /** Empties it. The caller must dissolve the pages. */
    List<Page> takePages() {
        List<Page> pages = new ArrayList<>();
        for (Lane lane : lanes) {
            pages.addAll(lane.takePages());
        }
        size = 0;
        bodyBytes = 0;
        if (lastValues != null) {
            lastValues.clear();
        }
        return pages;
    }

    Lane lane(int priority) {
        for (Lane lane : lanes) {
            if (lane.priority() == priority) {
                return lane;
            }
        }
        Lane fresh = new Lane(bodies, priority);
        Lane[] grown = Arrays.copyOf(lanes, lanes.length + 1);
        grown[lanes.length] = fresh;
        Arrays.sort(grown, Comparator.comparingInt(Lane::priority).reversed());
        lanes = grown;
        return fresh;
    }
}
