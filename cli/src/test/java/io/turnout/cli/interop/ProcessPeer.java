package io.turnout.cli.interop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * A client in another language. Each call is one line of JSON to its process, {@code [method, argument...]}, and is
 * answered by one line with the result. A call that fails ends the process.
 */
final class ProcessPeer implements Peer {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Process process;
    private final Writer calls;
    private final BufferedReader results;

    ProcessPeer(String... command) throws IOException {
        process = new ProcessBuilder(command).start();
        calls = process.outputWriter(UTF_8);
        results = process.inputReader(UTF_8);
    }

    @Override
    public String send(Place to, Note note, Place replyTo) throws IOException {
        call("send", to, note, replyTo);
        return note.id();
    }

    @Override
    public void listen(Place at, String selector) throws IOException {
        call("listen", at, selector);
    }

    @Override
    public Note receive(Place at) throws IOException {
        return JSON.readValue(call("receive", at), Note.class);
    }

    @Override
    public void reply(Note note) throws IOException {
        call("reply", note);
    }

    @Override
    public void reset() throws IOException {
        call("reset");
    }

    @Override
    public void disconnect() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    private String call(Object... call) throws IOException {
        calls.write(JSON.writeValueAsString(call) + "\n");
        calls.flush();
        String result = results.readLine();
        if (result == null) {
            String errors = process.errorReader(UTF_8).lines().collect(Collectors.joining("\n"));
            throw new IOException(Arrays.toString(call) + " failed:\n" + errors);
        }
        return result;
    }
}
