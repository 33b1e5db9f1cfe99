package io.turnout.jms.internal.session;

import io.turnout.internal.amqp.TagSet;
import io.turnout.jms.internal.wire.WireChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the application has been handed and has not settled. Guarded by its {@link Inbox}. */
final class Ledger {
    private final List<Turn> running = new ArrayList<>(1);
    private final TagSet together = new TagSet();
    private final NavigableSet<Long> oneByOne = new TreeSet<>();
    private final boolean individual;
    private @Nullable WireChannel channel;
    private boolean incomplete;

    Ledger(AckMode mode) {
        this.individual = mode == AckMode.INDIVIDUAL;
    }

    void begin(Turn turn) {
        turn.claimed = turn.feed.browses;
        running.add(turn);
    }

    void end(Turn turn) {
        running.remove(turn);
    }

    boolean anyRunning(Predicate<Turn> test) {
        return running.stream().anyMatch(test);
    }

    /** Keeps a delivery until it is claimed. */
    void hold(Turn turn) {
        turn.claimed = true;
        dropIfLost();
        if (!turn.channel().isAlive()) {
            incomplete = true;
            return;
        }
        channel = turn.channel();
        if (individual) {
            oneByOne.add(turn.tag());
        } else {
            together.add(turn.tag());
        }
    }

    void holdRunning() {
        for (Turn turn : running) {
            if (!turn.claimed) {
                hold(turn);
            }
        }
    }

    private void dropIfLost() {
        if (channel != null && !channel.isAlive()) {
            incomplete |= !together.isEmpty() || !oneByOne.isEmpty();
            clear();
        }
    }

    /** The tags that must stay with the session when a consumer ends. */
    TagSet outstanding() {
        dropIfLost();
        TagSet tags = held();
        for (Turn turn : running) {
            if (!turn.claimed && turn.channel().isAlive()) {
                tags.add(turn.tag());
            }
        }
        return tags;
    }

    Claim claimAll() {
        holdRunning();
        dropIfLost();
        TagSet tags = held();
        Claim claim = new Claim(tags.isEmpty() ? null : channel, tags, incomplete);
        incomplete = false;
        clear();
        return claim;
    }

    /** An empty claim if the delivery has been settled already. */
    Claim claimOne(WireChannel from, long tag) {
        holdRunning();
        TagSet tags = new TagSet();
        if (!from.isAlive()) {
            return new Claim(null, tags, true);
        }
        if (!from.equals(channel) || !oneByOne.remove(tag)) {
            return new Claim(null, tags, false);
        }
        tags.add(tag);
        return new Claim(from, tags, false);
    }

    boolean isEmpty() {
        return !incomplete && running.isEmpty() && together.isEmpty() && oneByOne.isEmpty();
    }

    private TagSet held() {
        TagSet tags = new TagSet();
        tags.addAll(together);
        oneByOne.forEach(tags::add);
        return tags;
    }

    private void clear() {
        channel = null;
        together.clear();
        oneByOne.clear();
    }
}
