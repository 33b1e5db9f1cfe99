package io.turnout.spring;

import static io.turnout.spring.Applications.urlOf;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.stringContainsInOrder;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.jms.core.JmsTemplate;

/** Runs an application in a JVM of its own, without the jars that are optional. */
@Tag("interop")
class BareClassPathTest {
    private static final Pattern OPTIONAL = Pattern.compile(
            "turnout-broker|pooled-jms|actuator|health|narayana|artemis|jakarta\\.transaction|jackson-databind");

    @RegisterExtension
    final Applications applications = new Applications();

    @TempDir
    Path folder;

    static final class Main {
        public static void main(String[] arguments) {
            try (var application = SpringApplication.run(Applications.Empty.class, arguments)) {
                JmsTemplate template = application.getBean(JmsTemplate.class);
                template.convertAndSend("orders", "tea");
                System.out.println("received " + template.receiveAndConvert("orders"));
            }
        }
    }

    @Test
    void theStarterAloneIsEnoughForARemoteBroker() throws Exception {
        assertThat(run("--" + urlOf(applications.broker())), containsString("received tea"));
    }

    @Test
    void anEmbeddedUrlNamesTheMissingDependency() throws Exception {
        assertThat(
                run("--turnout.url=embedded:"), stringContainsInOrder("FAILED TO START", "io.turnout:turnout-broker"));
    }

    @Test
    void aPoolNamesTheMissingDependency() throws Exception {
        assertThat(
                run("--" + urlOf(applications.broker()), "--turnout.pool.enabled=true"),
                stringContainsInOrder("FAILED TO START", "org.messaginghub:pooled-jms"));
    }

    private String run(String... arguments) throws Exception {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !isOptional(Path.of(entry)))
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, Main.class.getName()));
        command.addAll(List.of(arguments));
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        applications.closing(process::destroyForcibly);
        process.waitFor();
        return Files.readString(output);
    }

    private static boolean isOptional(Path entry) {
        return entry.endsWith(Path.of("broker", "target", "classes"))
                || OPTIONAL.matcher(entry.getFileName().toString()).find();
    }
}
