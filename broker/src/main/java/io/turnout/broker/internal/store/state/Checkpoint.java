package io.turnout.broker.internal.store.state;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.store.disk.Disk;
import io.turnout.broker.internal.store.log.CheckedFile;
import io.turnout.broker.internal.store.log.DamagedStoreException;
import io.turnout.broker.internal.store.log.LogPosition;
import io.turnout.broker.internal.store.log.StoreIdentity;
import io.turnout.broker.internal.store.record.AppliedEntry;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The state as it was at one position of the log. Taking one copies little, since index pages are shared until they
 * change, and writing it can be left to another thread.
 */
public final class Checkpoint {
    public static final String FILE = "checkpoint";
    /** Definitions live nowhere else once their segments have gone, so repair has a second file to turn to. */
    public static final String COPY = "checkpoint.copy";

    private final StoreIdentity identity;
    private final LogPosition position;
    private final long highestId;
    private final List<Definition> definitions;
    private final List<LogRecord.Mark> marks;
    private final Map<Long, Branch> branches;
    private final List<byte[]> durable;
    private final List<byte[]> spilled;
    private final List<long[]> pages;
    private AppliedEntry applied;

    /** Only between groups. */
    public Checkpoint(StoreIdentity identity, LogPosition position, DurableState state) throws IOException {
        this.identity = identity;
        this.position = position;
        this.highestId = state.highestId;
        this.definitions = List.copyOf(state.definitions.values());
        this.marks = List.copyOf(state.marks.values());
        this.branches = new TreeMap<>(state.branches);
        this.durable = encode(state.durable);
        this.spilled = encode(state.spilled);
        this.pages = state.messages.share();
        this.applied = state.applied;
    }

    /** Makes this the checkpoint of a store that belongs to no cluster. */
    public Checkpoint detach() {
        applied = AppliedEntry.NONE;
        return this;
    }

    private static List<byte[]> encode(Map<Long, QueueEntries> queues) throws IOException {
        List<byte[]> encoded = new ArrayList<>(queues.size());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Map.Entry<Long, QueueEntries> queue : queues.entrySet()) {
            bytes.reset();
            out.writeLong(queue.getKey());
            queue.getValue().writeTo(out);
            encoded.add(bytes.toByteArray());
        }
        return encoded;
    }

    /** Replaces both files, and returns the size of one. */
    public long write(Disk disk) throws IOException {
        CheckedFile.write(disk, FILE, this::writeTo);
        return CheckedFile.write(disk, COPY, this::writeTo);
    }

    public void writeTo(DataOutput out) throws IOException {
        identity.writeTo(out);
        writeLongs(out, position.segment(), position.offset(), position.sequence(), position.epoch(), highestId);
        out.write(applied.toBytes());
        out.writeInt(definitions.size());
        for (Definition definition : definitions) {
            out.writeLong(definition.id());
            writeBytes(out, definition.attributes());
            writeBytes(out, definition.kind().getBytes(StandardCharsets.UTF_8));
        }
        out.writeInt(marks.size());
        for (LogRecord.Mark mark : marks) {
            writeLongs(out, mark.key().getMostSignificantBits(), mark.key().getLeastSignificantBits());
            writeLongs(out, mark.sequence(), mark.lastRefused(), mark.expiresAtMillis());
        }
        out.writeInt(branches.size());
        for (Map.Entry<Long, Branch> branch : branches.entrySet()) {
            out.writeLong(branch.getKey());
            writeBranch(out, branch.getValue());
        }
        for (List<byte[]> queues : List.of(durable, spilled)) {
            out.writeInt(queues.size());
            for (byte[] queue : queues) {
                out.write(queue);
            }
        }
        out.writeInt(pages.size());
        for (long[] page : pages) {
            writeArray(out, page);
        }
    }

    private static void writeBranch(DataOutput out, Branch branch) throws IOException {
        writeBytes(out, branch.attributes());
        out.writeInt(branch.sends().size());
        for (Branch.Send send : branch.sends()) {
            out.writeLong(send.messageId());
            writeArray(out, send.queueIds());
        }
        out.writeInt(branch.receipts().size());
        for (LogRecord.Settle receipt : branch.receipts()) {
            out.writeLong(receipt.queueId());
            writeArray(out, receipt.messageIds());
        }
    }

    /** Loads one of the files into an empty state, and returns where the log goes on. */
    public static LogPosition read(Disk disk, String name, StoreIdentity identity, DurableState state)
            throws IOException {
        return CheckedFile.read(disk, name, in -> {
            if (!StoreIdentity.readFrom(in).equals(identity)) {
                throw new DamagedStoreException(disk, "the file " + name + " belongs to another store");
            }
            LogPosition position = new LogPosition(in.readLong(), in.readLong(), in.readLong(), in.readLong());
            readState(in, state);
            return position;
        });
    }

    private static void readState(DataInput in, DurableState state) throws IOException {
        state.highestId = in.readLong();
        byte[] applied = new byte[AppliedEntry.BYTES];
        in.readFully(applied);
        state.applied = AppliedEntry.read(ByteBuffer.wrap(applied));
        for (int left = in.readInt(); left > 0; left--) {
            Definition definition = new Definition(
                    in.readLong(), readBytes(in), new String(readBytes(in), StandardCharsets.UTF_8).intern());
            state.definitions.put(definition.id(), definition);
        }
        for (int left = in.readInt(); left > 0; left--) {
            UUID key = new UUID(in.readLong(), in.readLong());
            state.marks.put(key, new LogRecord.Mark(key, in.readLong(), in.readLong(), in.readLong()));
        }
        for (int left = in.readInt(); left > 0; left--) {
            state.branches.put(in.readLong(), readBranch(in));
        }
        for (Map<Long, QueueEntries> queues : List.of(state.durable, state.spilled)) {
            for (int left = in.readInt(); left > 0; left--) {
                queues.put(in.readLong(), QueueEntries.readFrom(in));
            }
        }
        for (int left = in.readInt(); left > 0; left--) {
            state.messages.restore(readArray(in));
        }
    }

    private static Branch readBranch(DataInput in) throws IOException {
        Branch branch = new Branch(readBytes(in));
        for (int left = in.readInt(); left > 0; left--) {
            branch.sends().add(new Branch.Send(in.readLong(), readArray(in)));
        }
        for (int left = in.readInt(); left > 0; left--) {
            branch.receipts().add(new LogRecord.Settle(in.readLong(), readArray(in)));
        }
        return branch;
    }

    private static void writeBytes(DataOutput out, byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static byte[] readBytes(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    private static void writeLongs(DataOutput out, long... values) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Long.BYTES);
        bytes.asLongBuffer().put(values);
        out.write(bytes.array());
    }

    private static void writeArray(DataOutput out, long[] values) throws IOException {
        out.writeInt(values.length);
        writeLongs(out, values);
    }

    private static long[] readArray(DataInput in) throws IOException {
        long[] values = new long[in.readInt()];
        byte[] bytes = new byte[values.length * Long.BYTES];
        in.readFully(bytes);
        ByteBuffer.wrap(bytes).asLongBuffer().get(values);
        return values;
    }
}
