package io.turnout.cluster.internal.log;

import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.disk.DiskFile;
import io.turnout.broker.internal.store.disk.FileDisk;
import io.turnout.broker.internal.store.record.AppliedEntry;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.RaftServerConfigKeys.Log.CorruptionPolicy;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.segmented.LogSegment;
import org.apache.ratis.server.raftlog.segmented.LogSegmentPath;
import org.apache.ratis.server.raftlog.segmented.SegmentedRaftLogFormat;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedOutputStream;

/** The files of Ratis's log. All but {@link #firstIndexWithin} is for while Ratis is stopped. */
public final class RaftSegments {
    private static final Pattern NAME = Pattern.compile("log_(?:inprogress_)?([0-9]+)(?:-[0-9]+)?");
    private static final String MEMBERS_FROM_LOG = "raft-meta.conf";

    private final Path folder;

    RaftSegments(Path folder) {
        this.folder = folder;
    }

    /** Where the newest segments begin that together take no more than this. */
    public long firstIndexWithin(long bytes) {
        long total = 0;
        long first = -1;
        for (Map.Entry<Long, File> segment : list().descendingMap().entrySet()) {
            total += segment.getValue().length();
            if (total > bytes && first >= 0) {
                return first;
            }
            first = segment.getKey();
        }
        return -1;
    }

    /** Leaves a log that leads on from the store, or none: another is left from before the store was copied. */
    void reconcileWith(AppliedEntry applied) throws IOException {
        if (!Files.isDirectory(folder)) {
            return;
        }
        if (!list().isEmpty()) {
            trimTornTail(list().lastEntry().getValue(), list().lastKey(), applied.index());
        }
        if (!list().isEmpty() && list().firstKey() > applied.index() + 1) {
            throw damaged("it begins after the store ends");
        }
        if (!leadsOnFrom(applied)) {
            Disk disk = FileDisk.existing(folder);
            disk.delete(MEMBERS_FROM_LOG);
            // From the last, so that what a crash leaves does not pass for a good log.
            for (File segment : list().descendingMap().values()) {
                disk.delete(segment.getName());
                disk.syncFolder();
            }
        }
    }

    /** Applies every entry after the store's last, committed or not, as far as the log can be read. */
    void applyTo(Replica replica) throws IOException {
        long last = replica.applied().index();
        if (!leadsOnFrom(replica.applied())) {
            return;
        }
        for (File segment : list().tailMap(Objects.requireNonNullElse(list().floorKey(last), last))
                .values()) {
            for (LogEntryProto entry : read(segment)) {
                if (entry.getIndex() == last + 1) {
                    last++;
                    if (entry.hasStateMachineLogEntry()) {
                        replica.apply(
                                entry.getTerm(),
                                last,
                                entry.getStateMachineLogEntry().getLogData());
                    }
                }
            }
        }
    }

    private boolean leadsOnFrom(AppliedEntry applied) throws IOException {
        Map.Entry<Long, File> holder = list().floorEntry(applied.index());
        if (holder == null) {
            return list().containsKey(applied.index() + 1);
        }
        boolean holds = read(holder.getValue()).stream()
                .map(TermIndex::valueOf)
                .anyMatch(ReplicaMachine.placeOf(applied)::equals);
        if (!holds
                && !holder.equals(list().lastEntry())
                && read(holder.getValue()).size() <= applied.index() - holder.getKey()) {
            throw damaged(holder.getValue().getName() + " cannot be read to its end");
        }
        return holds;
    }

    /**
     * Ratis writes over zeros, and would take a write that a crash has cut short for damage. It is damage only if the
     * store has got further, which shows that the entry was once whole.
     */
    private void trimTornTail(File segment, long firstIndex, long appliedIndex) throws IOException {
        List<LogEntryProto> entries = read(segment);
        if (!segment.getName().contains("inprogress") || !segment.exists()) {
            return;
        }
        long whole = entries.isEmpty() ? 0 : SegmentedRaftLogFormat.getHeaderLength();
        for (LogEntryProto entry : entries) {
            whole += CodedOutputStream.computeMessageSizeNoTag(entry) + Integer.BYTES;
        }
        byte[] bytes = Files.readAllBytes(segment.toPath());
        long end = Math.max(whole, SegmentedRaftLogFormat.getHeaderLength());
        boolean torn = LongStream.range(end, bytes.length).anyMatch(at -> bytes[(int) at] != 0);
        if (torn && firstIndex + entries.size() <= appliedIndex) {
            throw damaged("an entry in " + segment.getName() + " fails its checksum");
        }
        // Also because Ratis takes whatever it finds for synced.
        try (DiskFile file = FileDisk.existing(folder).openToWrite(segment.getName())) {
            file.truncate(whole);
            file.sync();
        }
    }

    /** The entries before any damage. */
    private static List<LogEntryProto> read(File segment) throws IOException {
        List<LogEntryProto> entries = new ArrayList<>();
        LogSegmentPath known = LogSegmentPath.matchLogSegment(segment.toPath());
        if (known != null) {
            LogSegment.readSegmentFile(
                    segment,
                    known.getStartEnd(),
                    RaftSettings.MAX_ENTRY,
                    CorruptionPolicy.WARN_AND_RETURN,
                    null,
                    entries::add);
        }
        return entries;
    }

    /** By the index of each one's first entry. */
    private NavigableMap<Long, File> list() {
        NavigableMap<Long, File> segments = new TreeMap<>();
        for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            Matcher name = NAME.matcher(file.getName());
            if (name.matches()) {
                segments.put(Long.parseLong(name.group(1)), file);
            }
        }
        return segments;
    }

    private IOException damaged(String problem) {
        return new IOException(
                "The cluster's log in " + folder + " is damaged: " + problem
                        + ". While the other nodes have a leader, start this one with an empty data folder. Otherwise keep it, for `turnout cluster detach`.");
    }
}
