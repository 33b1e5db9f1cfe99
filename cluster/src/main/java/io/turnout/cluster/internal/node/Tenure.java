package io.turnout.cluster.internal.node;

import io.turnout.broker.internal.server.Control;
import io.turnout.broker.internal.server.Server;
import io.turnout.cluster.internal.front.LocalLeader;
import io.turnout.cluster.internal.log.Consensus;
import io.turnout.cluster.internal.log.Replica;
import io.turnout.cluster.internal.log.ReplicatedJournal;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import org.apache.ratis.server.DivisionInfo;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One stretch as the leader: a core built from the store, which is thrown away when the lead is lost. */
final class Tenure {
    private static final Logger LOG = LoggerFactory.getLogger(Tenure.class);

    private final long term;
    private final ReplicatedJournal journal;
    private final Server server;
    private final LocalLeader clients;
    private boolean diskAlarm;

    private Tenure(Parts parts, long term, ReplicatedJournal journal, Server server) {
        this.term = term;
        this.journal = journal;
        this.server = server;
        this.clients = new LocalLeader(server, origin -> parts.advertised(origin.secure()));
    }

    /** Null if the lead was lost meanwhile. */
    @SuppressWarnings("FutureReturnValueIgnored") // What goes wrong in stopping is thrown by end().
    static @Nullable Tenure begin(Parts parts, Consensus consensus, Replica replica, int format)
            throws IOException, InterruptedException {
        long term = consensus.info().getCurrentTerm();
        ReplicatedJournal journal = ReplicatedJournal.open(consensus, replica, format, term);
        if (journal == null) {
            return null;
        }
        Tenure tenure = new Tenure(
                parts,
                term,
                journal,
                Server.lead(parts.broker(), journal, replica.applied().cluster()));
        journal.ended()
                .whenCompleteAsync(
                        (ended, failure) -> {
                            tenure.clients.depose();
                            tenure.server.stop();
                            parts.wake().run();
                        },
                        task -> new Thread(task, "turnout-stop").start());
        try {
            tenure.server.provision();
        } catch (IOException e) {
            // Stopping instead would take down each node in turn.
            LOG.error("Leading without the definitions file. {}", e.getMessage());
        }
        return tenure;
    }

    LocalLeader clients() {
        return clients;
    }

    Control control() {
        return server.control();
    }

    /** Commits an empty entry, and says whether this node still leads. */
    boolean commitNothing() {
        try {
            return control().change(core -> true);
        } catch (Control.Stopped e) {
            return false;
        }
    }

    boolean isOver(DivisionInfo raft) {
        return journal.ended().isDone() || server.hasStopped() || !raft.isLeader() || raft.getCurrentTerm() != term;
    }

    void setDiskAlarm(boolean raised) {
        if (raised != diskAlarm) {
            diskAlarm = raised;
            journal.setDiskAlarm(raised);
        }
    }

    /** Drops the clients without a word, since nothing that they wait for will be committed. */
    void abandon() throws IOException, InterruptedException {
        journal.end();
        end();
    }

    /**
     * Lets the clients take their confirms and leave, if the lead is still this node's.
     *
     * @throws IOException if the core has failed
     */
    void end() throws IOException, InterruptedException {
        server.stop();
        clients.depose();
        server.awaitTermination();
        try {
            journal.ended().get();
        } catch (ExecutionException e) {
            throw new IOException("The node stopped after a failure: " + e.getCause(), e.getCause());
        }
    }
}
