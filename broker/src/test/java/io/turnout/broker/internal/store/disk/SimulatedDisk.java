package io.turnout.broker.internal.store.disk;

import java.io.Closeable;
import java.io.IOException;
import java.io.SyncFailedException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A folder in memory that promises no more than a real one. A power cut drops, tears and reorders whatever was not
 * synced. A failed sync forgets the writes while reads go on seeing them, as Linux does. Everything random comes from
 * the one source, so a seed replays it.
 */
public final class SimulatedDisk implements Disk {
    private static final int SECTOR_BYTES = 512;
    private static final String FULL = "No space left on device";

    private final Random random;
    private final Map<String, Inode> syncedNames = new TreeMap<>();
    private final List<Consumer<Map<String, Inode>>> unsyncedNaming = new ArrayList<>();
    private Map<String, Inode> names = new TreeMap<>();
    private long capacityBytes = Long.MAX_VALUE;
    private long changes;
    private long reads;
    private long haltAtChange = Long.MAX_VALUE;
    private long syncsUntilFailure = -1;
    private Predicate<String> ignoresSyncsOf = name -> false;

    public SimulatedDisk(Random random) {
        this.random = random;
    }

    /** After this many more changes, every change throws {@link Halted}. */
    public void haltAfter(int moreChanges) {
        haltAtChange = changes + moreChanges;
    }

    /** Lets this many syncs succeed, and fails the next. */
    public void failSyncAfter(int syncs) {
        syncsUntilFailure = syncs;
    }

    public void leaveFree(long bytes) {
        capacityBytes = usedBytes() + bytes;
    }

    /** Plans a halt within so many changes, a failed sync, a full disk, or nothing. */
    public void planFault(int withinChanges) {
        switch (random.nextInt(6)) {
            case 0 -> failSyncAfter(random.nextInt(withinChanges / 5));
            case 1 -> leaveFree(random.nextInt(withinChanges * 300));
            case 2 -> {}
            default -> haltAfter(random.nextInt(withinChanges));
        }
    }

    /** Now and then, plans a fault that comes within the few changes that a recovery makes. */
    public void planFaultInRecovery() {
        switch (random.nextInt(6)) {
            case 0 -> haltAfter(random.nextInt(11));
            case 1 -> failSyncAfter(random.nextInt(4));
            default -> {}
        }
    }

    public static boolean isPlanted(Throwable failure) {
        return failure instanceof Halted || failure instanceof SyncFailedException || FULL.equals(failure.getMessage());
    }

    /** Ends the process, and mostly the power too. */
    public void crash() {
        heal();
        if (random.nextInt(3) > 0) {
            cutPower();
        }
    }

    /** Turns the syncs of some files into nothing, to show that a test would notice. */
    public void ignoreSyncsOf(Predicate<String> files) {
        ignoresSyncsOf = files;
    }

    /** Ends every fault, as when the process is started again. What was not synced stays so. */
    public void heal() {
        haltAtChange = Long.MAX_VALUE;
        syncsUntilFailure = -1;
        capacityBytes = Long.MAX_VALUE;
    }

    public void cutPower() {
        unsyncedNaming.stream().filter(change -> random.nextBoolean()).forEach(change -> change.accept(syncedNames));
        unsyncedNaming.clear();
        names = new TreeMap<>(syncedNames);
        names.values().forEach(Inode::cutPower);
    }

    public long usedBytes() {
        return names.values().stream().mapToLong(inode -> inode.cached.size).sum();
    }

    /** How many writes, syncs and changes of name there have been. */
    public long changes() {
        return changes;
    }

    public long reads() {
        return reads;
    }

    @Override
    public Closeable lock() {
        return () -> {};
    }

    @Override
    public Set<String> list() {
        return new TreeSet<>(names.keySet());
    }

    @Override
    public DiskFile create(String name) throws IOException {
        Inode inode = new Inode();
        changeNames(folder -> folder.put(name, inode));
        return openToWrite(name);
    }

    @Override
    public DiskFile openToWrite(String name) throws IOException {
        return new OpenFile(name, find(name));
    }

    @Override
    public DiskFile openToRead(String name) throws IOException {
        return openToWrite(name);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Inode inode = find(from);
        changeNames(folder -> {
            folder.values().remove(inode);
            folder.put(to, inode);
        });
    }

    @Override
    public void delete(String name) {
        changeNames(folder -> folder.remove(name));
    }

    @Override
    public void syncFolder() throws IOException {
        if (syncFails()) {
            throw new SyncFailedException("simulated failure to sync the folder");
        }
        unsyncedNaming.forEach(change -> change.accept(syncedNames));
        unsyncedNaming.clear();
    }

    @Override
    public long usableBytes() {
        return Math.max(0, capacityBytes - usedBytes());
    }

    @Override
    public String toString() {
        return "(simulated)";
    }

    private Inode find(String name) throws NoSuchFileException {
        if (!names.containsKey(name)) {
            throw new NoSuchFileException(name);
        }
        return names.get(name);
    }

    private void changeNames(Consumer<Map<String, Inode>> change) {
        countChange();
        change.accept(names);
        unsyncedNaming.add(change);
    }

    private boolean syncFails() {
        countChange();
        return syncsUntilFailure-- == 0;
    }

    private void countChange() {
        if (changes >= haltAtChange) {
            throw new Halted();
        }
        changes++;
    }

    /** The process has died at this point. */
    public static final class Halted extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final class Bytes {
        byte[] array = {};
        int size;

        void resize(int newSize) {
            if (newSize > array.length) {
                array = Arrays.copyOf(array, Math.max(newSize, 2 * array.length));
            }
            Arrays.fill(array, Math.min(size, newSize), size, (byte) 0);
            size = newSize;
        }

        void write(int offset, byte[] bytes) {
            resize(Math.max(size, offset + bytes.length));
            System.arraycopy(bytes, 0, array, offset, bytes.length);
        }
    }

    /** A write within one sector, or a change of size. Each reaches the disk whole or not at all. */
    private record Change(boolean data, Consumer<Bytes> effect) {}

    private final class Inode {
        final Bytes synced = new Bytes();
        final List<Change> unsynced = new ArrayList<>();
        Bytes cached = new Bytes();

        void change(boolean data, Consumer<Bytes> effect) {
            effect.accept(cached);
            unsynced.add(new Change(data, effect));
        }

        void cutPower() {
            double survival = random.nextInt(4) == 0 ? 0 : Math.sqrt(random.nextDouble());
            Collections.shuffle(unsynced, random);
            unsynced.removeIf(change -> random.nextDouble() >= survival);
            sync();
            cached = new Bytes();
            cached.write(0, Arrays.copyOf(synced.array, synced.size));
        }

        void sync() {
            unsynced.forEach(change -> change.effect().accept(synced));
            unsynced.clear();
        }
    }

    private final class OpenFile implements DiskFile {
        private final String name;
        private final Inode inode;

        OpenFile(String name, Inode inode) {
            this.name = name;
            this.inode = inode;
        }

        @Override
        public void read(ByteBuffer target, long offset) {
            reads++;
            if (offset < size()) {
                target.put(inode.cached.array, (int) offset, (int) Math.min(target.remaining(), size() - offset));
            }
        }

        @Override
        public void write(ByteBuffer source, long offset) throws IOException {
            countChange();
            long limit = size() + Math.min(usableBytes(), Integer.MAX_VALUE);
            for (int next = (int) offset; source.hasRemaining(); ) {
                int at = next;
                byte[] sector = new byte[Math.min(source.remaining(), SECTOR_BYTES - at % SECTOR_BYTES)];
                next += sector.length;
                if (next > limit) {
                    throw new IOException(FULL);
                }
                source.get(sector);
                inode.change(/* data= */ true, bytes -> bytes.write(at, sector));
            }
        }

        @Override
        public long size() {
            return inode.cached.size;
        }

        @Override
        public void truncate(long size) {
            countChange();
            if (size < size()) {
                inode.change(/* data= */ false, bytes -> bytes.resize((int) size));
            }
        }

        @Override
        public void sync() throws IOException {
            if (syncFails()) {
                inode.unsynced.removeIf(change -> change.data() && random.nextBoolean());
                throw new SyncFailedException("simulated failure to sync " + name);
            }
            if (!ignoresSyncsOf.test(name)) {
                inode.sync();
            }
        }

        @Override
        public void close() {}
    }
}
