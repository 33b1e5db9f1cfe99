package io.turnout.management;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import io.turnout.management.ManagedBroker.Answer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConsoleFilesTest {
    private static final Path FOLDER = Path.of("src/main/resources/io/turnout/management/console");
    private static final Pattern PARSES_MARKUP =
            Pattern.compile("innerHTML|outerHTML|insertAdjacentHTML|document\\.write|DOMParser|srcdoc");

    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    @Test
    void everyFileIsServedWithoutALoginAndNoneParsesMarkup() throws Exception {
        try (Stream<Path> files = Files.walk(FOLDER)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = FOLDER.relativize(file).toString().replace('\\', '/');
                Answer answer = broker.call(null, "GET", name.equals("index.html") ? "/" : "/console/" + name, null);

                assertThat(name, answer.text(), is(Files.readString(file)));
                assertThat(name, PARSES_MARKUP.matcher(answer.text()).find(), is(false));
                assertThat(
                        answer.response()
                                .headers()
                                .firstValue("Content-Security-Policy")
                                .orElseThrow(),
                        startsWith("default-src 'self'"));
            }
        }
    }

    @Test
    void nothingElseIsServed() throws Exception {
        for (String path : List.of(
                "/console/app/missing.js",
                "/console/app",
                "/console/../ManagementServer.class",
                "/console/%2e%2e/console/icon.svg")) {
            assertThat(path, broker.call(null, "GET", path, null).status(), is(404));
        }
    }
}
