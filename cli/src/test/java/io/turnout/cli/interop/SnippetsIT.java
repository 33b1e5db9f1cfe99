package io.turnout.cli.interop;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import io.turnout.cli.Programs;
import io.turnout.cli.interop.Place.Kind;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the programs of the manual as they are printed, but for the port. */
@Tag("interop")
class SnippetsIT {
    private static final Path PAGE = Path.of("../docs/interop.md");
    private static final Place GREETINGS = new Place(Kind.QUEUE, "greetings");

    @RegisterExtension
    static final Peers PEERS = new Peers();

    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"Turnout JMS", "Qpid JMS", "pika", "Proton", "rhea"})
    void aSnippetPrintsTheOldestGreetingAndLeavesItsOwn(String client) throws Exception {
        Peer jms = PEERS.of(Client.TURNOUT_JMS);
        jms.send(GREETINGS, Note.text("hello from the test"));

        String output = programs.start(snippetOf(client)).awaitSuccess();

        jms.listen(GREETINGS, null);
        assertThat(jms.receive(GREETINGS).body(), is("hello from " + client));
        assertThat(output, is("hello from the test\n"));
    }

    private ProcessBuilder snippetOf(String client) throws Exception {
        Matcher block = Pattern.compile("(?s)### [^\n]*" + client + "\n.*?```(\\w+)\n(.*?)```")
                .matcher(Files.readString(PAGE));
        assertThat("the page has a snippet for " + client, block.find());
        int port = URI.create(PEERS.url()).getPort();
        String code = block.group(2).replace("5672", Integer.toString(port));
        return switch (block.group(1)) {
            case "python" -> new ProcessBuilder("/usr/bin/python3", "-c", code);
            case "js" ->
                new ProcessBuilder("node", "--input-type=module", "-e", code).directory(new File("src/test/node"));
            default ->
                new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Files.writeString(folder.resolve("Hello.java"), code).toString());
        };
    }
}
