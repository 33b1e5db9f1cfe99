package io.turnout.broker.internal.store.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder of the real file system. */
public final class FileDisk implements Disk {
    private final Path folder;
    private final FileStore volume;

    private FileDisk(Path folder) throws IOException {
        this.folder = folder;
        this.volume = Files.getFileStore(folder);
    }

    public static FileDisk existing(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException("There is no data folder at " + folder + ". Check the path.");
        }
        return new FileDisk(folder.toAbsolutePath());
    }

    public static FileDisk createIfMissing(Path folder) throws IOException {
        createDurably(folder.toAbsolutePath());
        return existing(folder);
    }

    /** The JDK's message for these is often just a path. */
    public static IOException explain(Path folder, FileSystemException cause) {
        String reason = cause.toString();
        if (cause instanceof AccessDeniedException) {
            reason = "permission is denied on " + cause.getFile();
        } else if (cause instanceof FileAlreadyExistsException) {
            reason = cause.getFile() + " is a file, not a folder";
        }
        return new IOException(
                "The data folder " + folder + " cannot be used: " + reason
                        + ". Put that right, or choose another folder.",
                cause);
    }

    private static void createDurably(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createDurably(parent);
            Files.createDirectories(folder);
            sync(parent);
        }
    }

    private static void sync(Path folder) throws IOException {
        // Windows cannot open a folder, and journals its entries by itself.
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(folder, StandardOpenOption.READ)) {
                ChannelFile.force(channel, folder);
            }
        }
    }

    @Override
    public Closeable lock() throws IOException {
        return FolderLock.acquire(folder);
    }

    @Override
    public Set<String> list() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> folder.relativize(file).toString()).collect(Collectors.toSet());
        }
    }

    @Override
    public DiskFile create(String name) throws IOException {
        delete(name);
        Files.createFile(folder.resolve(name));
        return openToWrite(name);
    }

    @Override
    public DiskFile openToWrite(String name) throws IOException {
        return new ChannelFile(folder.resolve(name), StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    @Override
    public DiskFile openToRead(String name) throws IOException {
        return new ChannelFile(folder.resolve(name), StandardOpenOption.READ);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(folder.resolve(from), folder.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(folder.resolve(name));
    }

    @Override
    public void syncFolder() throws IOException {
        sync(folder);
    }

    @Override
    public long usableBytes() throws IOException {
        return volume.getUsableSpace();
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
