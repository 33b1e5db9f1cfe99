package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.message.Message;
import io.turnout.internal.mapping.JmsHeaders;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each message group on one consumer and in order. A group moves to another session only once nothing of it is
 * out, and goes to no one while one of its messages backs off.
 */
final class Groups {
    /** Past this many, the groups that have been quiet longest are free to move. */
    private static final int MAX_GROUPS = 65_536;

    /** Forgetting may send cursors a long way back, so it is done for many groups at once. */
    private static final int FORGOTTEN_AT_ONCE = MAX_GROUPS / 4;

    private static final int READ_AT_ONCE = 256;
    private static final long NONE = Long.MAX_VALUE;

    private final Map<String, Group> byName = new LinkedHashMap<>(4, 0.75f, true);
    private final ArrayDeque<Entry> unread = new ArrayDeque<>(0);
    private final Bodies bodies;
    private final LongConsumer rewind;
    private final Runnable whenRead;
    private int forgetAbove = MAX_GROUPS;

    /** {@code rewind} is told the lowest ID of entries that were withheld from consumers who may now have them. */
    Groups(Bodies bodies, LongConsumer rewind, Runnable whenRead) {
        this.bodies = bodies;
        this.rewind = rewind;
        this.whenRead = whenRead;
    }

    static @Nullable String of(Message message) {
        return message.content().properties().header(JmsHeaders.GROUP_ID) instanceof String group ? group : null;
    }

    /** Whether the consumer must pass this entry of the named group. If so, it is rewound when that may change. */
    boolean withholds(String name, Entry entry, Consumer consumer) {
        Group group = byName.get(name);
        if (group == null || group.isOpenTo(consumer)) {
            return false;
        }
        group.firstWithheldId = Math.min(group.firstWithheldId, entry.id);
        return true;
    }

    /** What keeps the named group from the consumer, or null. */
    Standstill.@Nullable Cause obstacle(String name, Consumer consumer) {
        Group group = byName.get(name);
        if (group == null || group.isOpenTo(consumer)) {
            return null;
        }
        return group.holds > 0 ? Standstill.Cause.GROUP_HELD : Standstill.Cause.GROUP_TAKEN;
    }

    /** Records a delivery. A negative sequence closes its group. */
    void assign(String name, Consumer consumer, Entry entry) {
        Group group = join(name, entry);
        group.session = consumer.session();
        group.owner = consumer;
        if (entry.message().content().properties().header(JmsHeaders.GROUP_SEQ) instanceof Number n
                && n.longValue() < 0) {
            group.owner = null;
            offerAgain(group);
        }
        if (byName.size() > forgetAbove) {
            forgetQuietest();
        }
    }

    void disown(Consumer consumer) {
        for (Iterator<Group> groups = byName.values().iterator(); groups.hasNext(); ) {
            Group group = groups.next();
            if (group.owner == consumer) {
                group.owner = null;
                offerAgain(group);
                if (group.out == 0) {
                    groups.remove();
                }
            }
        }
    }

    /** Keeps the entry's group, if it has one, from everyone until the entry is released. */
    void hold(Entry entry) {
        if (entry.group != null && !entry.holdsGroup) {
            entry.holdsGroup = true;
            entry.group.holds++;
        }
    }

    /** Like {@link #hold}, for an entry found in the log, whose group is not known until its message is read. */
    void holdOnceRead(Entry entry) {
        unread.add(entry);
    }

    /** The entry is no longer out. */
    void release(Entry entry) {
        Group group = entry.group;
        if (group == null) {
            return;
        }
        boolean opened = entry.holdsGroup && --group.holds == 0;
        entry.group = null;
        entry.holdsGroup = false;
        if (--group.out == 0 && group.owner == null) {
            byName.remove(group.name);
            opened = true;
        }
        if (opened) {
            offerAgain(group);
        }
    }

    /** Whether every hold is known. If not, a read is under way, and consumers look again after it. */
    boolean areKnown() {
        while (!unread.isEmpty()) {
            Entry next = unread.element();
            if (next.place == Entry.Place.OUT) {
                if (next.message == null) {
                    readFrom(next);
                    return false;
                }
                holdRead(next);
            }
            unread.remove();
        }
        return true;
    }

    private void readFrom(Entry first) {
        if (first.isCold()) {
            new ReadBatch(bodies, READ_AT_ONCE).fillFrom(unread.stream()).read(whenRead);
        }
    }

    private void holdRead(Entry entry) {
        String name = of(entry.message());
        if (name != null) {
            join(name, entry);
            hold(entry);
        }
        bodies.relieve(entry);
    }

    private void offerAgain(Group group) {
        if (group.firstWithheldId != NONE) {
            rewind.accept(group.firstWithheldId);
            group.firstWithheldId = NONE;
        }
    }

    private Group join(String name, Entry entry) {
        Group group = byName.computeIfAbsent(name, Group::new);
        group.out++;
        entry.group = group;
        return group;
    }

    private void forgetQuietest() {
        Iterator<Group> groups = byName.values().iterator();
        while (groups.hasNext() && byName.size() > MAX_GROUPS - FORGOTTEN_AT_ONCE) {
            Group group = groups.next();
            if (group.out == 0) {
                groups.remove();
                offerAgain(group);
            }
        }
        forgetAbove = byName.size() + FORGOTTEN_AT_ONCE;
    }

    /** A group that has an owner, or entries out, or both. */
    static final class Group {
        private final String name;
        private @Nullable Consumer owner;

        /** The session that has the entries which are out. */
        private @Nullable Object session;

        private int out;
        private int holds;
        private long firstWithheldId = NONE;

        private Group(String name) {
            this.name = name;
        }

        private boolean isOpenTo(Consumer consumer) {
            return holds == 0 && (owner != null ? owner == consumer : session == consumer.session());
        }
    }
}
