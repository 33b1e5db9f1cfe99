package io.turnout.broker.internal.core.queue;

import io.turnout.broker.internal.core.message.Message;
import io.turnout.internal.mapping.JmsHeaders;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each message group on one consumer and in order. A group moves to another session only once nothing of it is
 * out, and goes to no one while one of its messages backs off.
 */
final class Groups {
    /** Past this many, the groups that have been quiet longest are free to move. */
    private static final int MAX_GROUPS = 65_536;

    /** Forgetting makes every cursor start again, so it is done for many groups at once. */
    private static final int FORGOTTEN_AT_ONCE = MAX_GROUPS / 4;

    private static final int READ_AT_ONCE = 16;

    private final Map<String, Group> byName = new LinkedHashMap<>(4, 0.75f, true);
    private final ArrayDeque<Entry> unread = new ArrayDeque<>(0);
    private final Bodies bodies;
    private final Runnable rewind;
    private int forgetAbove = MAX_GROUPS;
    private boolean reading;

    /** The task runs whenever a consumer may have gained the right to entries that it has passed. */
    Groups(Bodies bodies, Runnable rewind) {
        this.bodies = bodies;
        this.rewind = rewind;
    }

    static @Nullable String of(Message message) {
        return message.content().properties().header(JmsHeaders.GROUP_ID) instanceof String group ? group : null;
    }

    boolean isOpenTo(String name, Consumer consumer) {
        Group group = byName.get(name);
        if (group == null) {
            return true;
        }
        return group.holds == 0
                && (group.owner != null ? group.owner == consumer : group.session == consumer.session());
    }

    /** Records a delivery. A negative sequence closes its group. */
    void assign(String name, Consumer consumer, Entry entry) {
        Group group = join(name, entry);
        group.session = consumer.session();
        group.owner = consumer;
        if (entry.message().content().properties().header(JmsHeaders.GROUP_SEQ) instanceof Number n
                && n.longValue() < 0) {
            group.owner = null;
            rewind.run();
        }
        if (byName.size() > forgetAbove) {
            forgetQuietest();
        }
    }

    void disown(Consumer consumer) {
        boolean hadAny = false;
        for (Iterator<Group> groups = byName.values().iterator(); groups.hasNext(); ) {
            Group group = groups.next();
            if (group.owner == consumer) {
                hadAny = true;
                group.owner = null;
                if (group.out == 0) {
                    groups.remove();
                }
            }
        }
        if (hadAny) {
            rewind.run();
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
            rewind.run();
        }
    }

    /** Whether every hold is known. If not, a read is under way, and consumers look again after it. */
    boolean areKnown() {
        if (!reading && !unread.isEmpty()) {
            List<Entry> batch = new ArrayList<>();
            while (batch.size() < READ_AT_ONCE && !unread.isEmpty()) {
                batch.add(unread.remove());
            }
            reading = true;
            bodies.load(batch, () -> {
                reading = false;
                batch.forEach(this::holdRead);
                rewind.run();
            });
        }
        return !reading && unread.isEmpty();
    }

    private void holdRead(Entry entry) {
        if (entry.place == Entry.Place.OUT && entry.message != null) {
            String name = of(entry.message);
            if (name != null) {
                join(name, entry);
                hold(entry);
            }
            bodies.relieve(entry);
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
            if (groups.next().out == 0) {
                groups.remove();
            }
        }
        forgetAbove = byName.size() + FORGOTTEN_AT_ONCE;
        rewind.run();
    }

    /** A group that has an owner, or entries out, or both. */
    static final class Group {
        private final String name;
        private @Nullable Consumer owner;

        /** The session that has the entries which are out. */
        private @Nullable Object session;

        private int out;
        private int holds;

        private Group(String name) {
            this.name = name;
        }
    }
}
