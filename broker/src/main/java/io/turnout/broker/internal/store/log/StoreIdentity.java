package io.turnout.broker.internal.store.log;

import io.turnout.broker.internal.store.disk.Disk;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.UUID;

/**
 * What is fixed when a store is created.
 *
 * @param batchBytes the size of a full batch, header included
 */
public record StoreIdentity(UUID id, int batchBytes) {
    public static final int FORMAT_VERSION = 1;
    public static final int STANDARD_BATCH_BYTES = 1 << 20;
    public static final String FILE = "identity";

    public static StoreIdentity random() {
        return new StoreIdentity(UUID.randomUUID(), STANDARD_BATCH_BYTES);
    }

    public static StoreIdentity read(Disk disk) throws IOException {
        return CheckedFile.read(disk, FILE, StoreIdentity::readFrom);
    }

    public static StoreIdentity readFrom(DataInput in) throws IOException {
        return new StoreIdentity(new UUID(in.readLong(), in.readLong()), in.readInt());
    }

    public void write(Disk disk) throws IOException {
        CheckedFile.write(disk, FILE, this::writeTo);
    }

    public void writeTo(DataOutput out) throws IOException {
        out.writeLong(id.getMostSignificantBits());
        out.writeLong(id.getLeastSignificantBits());
        out.writeInt(batchBytes);
    }

    public int maxPayloadBytes() {
        return batchBytes - BatchHeader.BYTES;
    }
}
