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

    Backlog(Bodies bodies) {
        this.bodies = bodies;
    }

    /** Highest priority first. The array is replaced and never changed, so it is safe to add while walking it. */
    Lane[] lanes() {
        return lanes;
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
        return lane(entry.priority).add(entry);
    }

    void takeOut(Entry entry) {
        lane(entry.priority).remove(entry);
        size--;
        bodyBytes -= entry.bodyBytes;
        bodies.move(entry, Entry.Place.OUT);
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
