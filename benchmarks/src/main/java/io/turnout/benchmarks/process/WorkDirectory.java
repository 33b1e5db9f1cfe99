package io.turnout.benchmarks.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --work-dir} option, which chooses the disk that is measured. */
public final class WorkDirectory {
    @Option(names = "--work-dir", paramLabel = "DIR", description = "Where the runs' data and logs go.")
    private Path path = Path.of("target", "bench");

    public Path newFolder(String prefix) throws IOException {
        return Files.createTempDirectory(Files.createDirectories(path.toAbsolutePath()), prefix);
    }
}
