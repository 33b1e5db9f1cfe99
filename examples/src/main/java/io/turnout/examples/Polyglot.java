package io.turnout.examples;

import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Path;

/** Python and Node call the JMS {@link ShoutService} with their usual AMQP clients, and no Turnout library. */
final class Polyglot {
    private Polyglot() {}

    static void run(String url) throws Exception {
        Path jar = Path.of(Polyglot.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path scripts = jar.resolveSibling("../polyglot");
        execute(scripts, "npm", "install", "--loglevel=error", "--no-package-lock", "--no-audit", "--no-fund");

        try (JMSContext service = new TurnoutConnectionFactory(url).createContext()) {
            ShoutService.start(service);
            execute(scripts, System.getenv().getOrDefault("PYTHON", "python3"), "call.py", url);
            execute(scripts, "node", "call.mjs", url);
        }
    }

    private static void execute(Path folder, String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .inheritIO()
                .start();
        if (process.waitFor() != 0) {
            throw new IOException("'" + String.join(" ", command) + "' failed; examples/README.md says what it needs");
        }
    }
}
