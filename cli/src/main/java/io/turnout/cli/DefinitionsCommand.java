package io.turnout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.StoppedBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

@Command(name = "definitions", description = "Exports or imports a stopped broker's definitions, in RabbitMQ's JSON.")
final class DefinitionsCommand {
    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "The broker's data folder.",
            scope = ScopeType.INHERIT)
    private Path dataDirectory = Path.of("data");

    @Command(name = "export", description = "Writes the definitions, with password hashes, to standard output.")
    void export() throws IOException {
        // JSON is UTF-8, whatever the terminal's encoding is.
        System.out.write(StoppedBroker.exportDefinitions(dataDirectory).getBytes(UTF_8));
        if (System.out.checkError()) {
            throw new IOException("the definitions could not be written in full");
        }
    }

    @Command(name = "import", description = "Adds a file's definitions, all or nothing, and lists what it skipped.")
    void load(@Parameters(paramLabel = "FILE", description = "The JSON file.") Path file) throws IOException {
        List<String> skipped = StoppedBroker.importDefinitions(dataDirectory, file);
        skipped.forEach(line -> System.out.println("Skipped " + line));
        System.out.println("Imported " + file + " into " + dataDirectory + "; " + skipped.size() + " skipped.");
    }
}
