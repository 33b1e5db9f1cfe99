package io.turnout.appservers;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** TomEE, which has the rar's jars in its own library and the adapter's beans in tomee.xml. */
final class TomEe extends AppServer {
    private static final String VERSION = "9.0.0";

    private final Path home;

    TomEe(Site site) throws IOException {
        super("tomee", site);
        home = site.folder().resolve("tomee");
    }

    @Override
    void install() throws Exception {
        Path download = Downloads.unpacked("org.apache.tomee:apache-tomee:" + VERSION + ":tar.gz:plus");
        Folders.copy(download.resolve("apache-tomee-plus-" + VERSION), home);
        Folders.empty(home.resolve("webapps"));
        try (FileSystem rar = FileSystems.newFileSystem(site.rar())) {
            Folders.copy(rar.getPath("/"), home.resolve("lib"));
        }
        Folders.empty(home.resolve("lib/META-INF"));
        Files.copy(Ledger.driver(), home.resolve("lib/h2.jar"));
        for (String file : List.of("server.xml", "tomee.xml")) {
            configure(file, home.resolve("conf").resolve(file));
        }
    }

    @Override
    ProcessBuilder command() {
        ProcessBuilder builder =
                new ProcessBuilder("sh", home.resolve("bin/catalina.sh").toString(), "run");
        String properties = " -Dshop.resources=openejb:Resource/";
        builder.environment().put("CATALINA_OPTS", String.join(" ", Program.JVM_OPTIONS) + properties);
        return builder;
    }

    @Override
    void awaitStart() {
        process().awaitOutput("Server startup in");
    }

    @Override
    void deploy(War war) throws Exception {
        assumeFalse(war == War.DEFINED, "TomEE makes every defined factory with ActiveMQ's classes");
        assertThat(offer(war), not(containsString("Error deploying")));
    }

    @Override
    String refusalOf(War war) throws Exception {
        String complaint = offer(war);
        Files.delete(fileOf(war));
        return complaint;
    }

    private String offer(War war) throws Exception {
        return process().outputOf(() -> Files.move(pack(war), fileOf(war)), war.id() + "\\.war\\] has finished");
    }

    @Override
    void undeploy(War war) throws Exception {
        Files.delete(fileOf(war));
        process()
                .awaitThat(
                        "undeploying",
                        () -> Files.notExists(home.resolve("webapps").resolve(war.id())));
    }

    private Path fileOf(War war) {
        return home.resolve("webapps").resolve(war.id() + ".war");
    }

    @Override
    void undeployAdapter() {
        abort("An adapter in tomee.xml stops only with the server");
    }
}
