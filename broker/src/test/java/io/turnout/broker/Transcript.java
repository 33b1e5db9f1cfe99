package io.turnout.broker;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A conversation recorded from RabbitMQ 4.2: a title after "# ", then each line sent, with its replies indented. */
record Transcript(String title, List<Step> steps) {
    static List<Transcript> all() throws IOException {
        List<Transcript> all = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/transcripts"))) {
            for (Path file : files.sorted().toList()) {
                Files.readAllLines(file).forEach(line -> read(line, all));
            }
        }
        return all;
    }

    void replay(int port) throws Exception {
        try (Conversation conversation = new Conversation(port)) {
            for (Step step : steps) {
                assertThat(
                        title + ": " + step.line(),
                        conversation.say(step.line(), step.replies().size()),
                        is(step.replies()));
            }
        }
    }

    @Override
    public String toString() {
        return title;
    }

    private static void read(String line, List<Transcript> all) {
        if (line.startsWith("# ")) {
            all.add(new Transcript(line.substring(2), new ArrayList<>()));
        } else if (!line.isEmpty()) {
            List<Step> steps = all.get(all.size() - 1).steps();
            if (line.startsWith(" ")) {
                steps.get(steps.size() - 1).replies().add(line.stripLeading());
            } else {
                steps.add(new Step(line, new ArrayList<>()));
            }
        }
    }

    record Step(String line, List<String> replies) {}
}
