package io.turnout.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts real processes for a test, and kills those that are left after it. */
public final class Programs implements AfterEachCallback {
    static final Path LAUNCHER = Path.of("..", "turnout").toAbsolutePath().normalize();

    /** For a JVM that lives for seconds. */
    static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private final List<Program> started = new ArrayList<>();

    public Program start(ProcessBuilder builder) throws IOException {
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putIfAbsent("JAVA_OPTS", QUICK_START);
        Program program = new Program(builder);
        started.add(program);
        return program;
    }

    Program turnout(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(LAUNCHER.toString());
        builder.command().addAll(List.of(arguments));
        return start(builder);
    }

    /** A broker on a free port. */
    Program serve(Path data) throws IOException {
        return turnout("serve", "--http-port", "0", "--port", "0", "--data-dir", data.toString());
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        for (Program program : started) {
            program.discard();
        }
    }
}
