package io.turnout.jms.internal.wire;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A request whose answer a thread will wait for. */
public final class Call implements Consumer<Answer> {
    private final Wire wire;
    private @Nullable Answer answer;

    Call(Wire wire) {
        this.wire = wire;
    }

    @Override
    public synchronized void accept(Answer given) {
        answer = given;
        notifyAll();
    }

    /**
     * Waits through interrupts, so that the caller learns the outcome. A broker that misses the deadline is treated as
     * lost, because only a fresh connection puts both sides back in a known state.
     */
    public Answer await(Deadline deadline) {
        synchronized (this) {
            deadline.await(this, () -> answer != null);
            if (answer != null) {
                return answer;
            }
        }
        String why = "no answer within " + deadline;
        wire.abort(why);
        return Answer.lost(why);
    }
}
