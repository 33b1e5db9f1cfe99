package io.turnout.cluster.internal.log;

import io.turnout.broker.internal.store.record.AppliedEntry;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupMemberId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.exceptions.StateMachineException;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.storage.FileInfo;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.jspecify.annotations.Nullable;

/** The replica as Ratis's state machine. The store itself is the snapshot, so Ratis never takes or sends one. */
final class ReplicaMachine extends BaseStateMachine {
    private final Replica replica;
    private final Runnable onNewLeader;

    ReplicaMachine(Replica replica, Runnable onNewLeader) {
        this.replica = replica;
        this.onNewLeader = onNewLeader;
        setLastAppliedTermIndex(placeOf(replica.synced()));
    }

    static TermIndex placeOf(AppliedEntry entry) {
        return TermIndex.valueOf(entry.term(), entry.index());
    }

    @Override
    public @Nullable SnapshotInfo getLatestSnapshot() {
        AppliedEntry synced = replica.synced();
        return synced.index() < 0 ? null : new Synced(placeOf(synced));
    }

    /** A core that has missed a term knows nothing of what was written in it, even if its node now leads again. */
    @Override
    public TransactionContext preAppendTransaction(TransactionContext proposal) throws IOException {
        long term = getServer().join().getDivision(getGroupId()).getInfo().getCurrentTerm();
        if (Entry.parse(proposal.getClientRequest().getMessage().getContent()).term() != term) {
            throw new StateMachineException("the entry is of an earlier term", /* leaderShouldStepDown= */ false);
        }
        return proposal;
    }

    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext committed) {
        LogEntryProto entry = committed.getLogEntry();
        try {
            replica.apply(
                    entry.getTerm(),
                    entry.getIndex(),
                    entry.getStateMachineLogEntry().getLogData());
        } catch (IOException | RuntimeException e) {
            replica.fail(e);
            return CompletableFuture.failedFuture(e);
        }
        updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
        return CompletableFuture.completedFuture(Message.EMPTY);
    }

    @Override
    public void notifyLogFailed(Throwable cause, LogEntryProto entry) {
        replica.fail(cause);
    }

    @Override
    public void notifyLeaderChanged(RaftGroupMemberId self, RaftPeerId leader) {
        onNewLeader.run();
    }

    @Override
    public void notifyLeaderReady() {
        onNewLeader.run();
    }

    @Override
    public void notifyNotLeader(Collection<TransactionContext> unanswered) {
        onNewLeader.run();
    }

    private record Synced(TermIndex place) implements SnapshotInfo {
        @Override
        public TermIndex getTermIndex() {
            return place;
        }

        @Override
        public List<FileInfo> getFiles() {
            return List.of();
        }
    }
}
