package io.turnout.appservers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Has Maven fetch a server when a test first needs it. The result is kept for later runs, so copy what would change. */
final class Downloads {
    private static final Path KEPT = Path.of("target", "downloads").toAbsolutePath();

    private Downloads() {}

    /** The folder that {@code group:artifact:version:type[:classifier]} is unpacked in. */
    static Path unpacked(String coordinates) throws IOException, InterruptedException {
        return fetch("unpack", coordinates);
    }

    static Path file(String coordinates) throws IOException, InterruptedException {
        return Folders.files(fetch("copy", coordinates)).get(0);
    }

    private static Path fetch(String goal, String coordinates) throws IOException, InterruptedException {
        Path folder = KEPT.resolve(coordinates.replace(':', '_'));
        if (!Files.exists(folder)) {
            Path partial = Files.createTempDirectory(Files.createDirectories(KEPT), "partial");
            ProcessBuilder maven = new ProcessBuilder(
                    System.getProperty("maven.command", "mvn"),
                    "--batch-mode",
                    "--no-transfer-progress",
                    "dependency:" + goal,
                    "-Dartifact=" + coordinates,
                    "-DoutputDirectory=" + partial,
                    "-Dmdep.overWriteReleases=true");
            Optional.ofNullable(System.getProperty("maven.repo.local"))
                    .ifPresent(repository -> maven.command().add("-Dmaven.repo.local=" + repository));
            new Program(maven, KEPT, "maven").awaitSuccess();
            Files.move(partial, folder);
        }
        return folder;
    }
}
