package io.turnout.benchmarks.process;

import io.turnout.wildfly.LoggedProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A JVM with this one's class path, whose output goes to a log and which runs in that log's folder. */
public final class ChildJvm extends LoggedProcess {
    /** What every broker and driver gets. */
    public static final List<String> FLAGS = List.of("-Xms2g", "-Xmx2g", "-XX:+UseG1GC");

    public ChildJvm(Path log, List<String> flags, List<String> arguments) throws IOException {
        super(
                new ProcessBuilder(command(flags, arguments))
                        .directory(log.resolveSibling(".").toFile()),
                log);
    }

    private static List<String> command(List<String> flags, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", absoluteClassPath()));
        command.addAll(arguments);
        return command;
    }

    private static String absoluteClassPath() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
