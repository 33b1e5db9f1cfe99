package io.turnout.benchmarks.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A broker's data folder, which is deleted on closing. */
public record DataFolder(Path path) implements AutoCloseable {
    public static DataFolder within(Path folder) throws IOException {
        return new DataFolder(Files.createDirectories(folder.resolve("data")));
    }

    /** The size of the files at its top level. One that the broker deletes meanwhile counts as empty. */
    public long bytes() throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> paths = Files.walk(path)) {
            for (Path each : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(each);
            }
        }
    }
}
