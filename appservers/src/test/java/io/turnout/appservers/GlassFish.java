package io.turnout.appservers;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** GlassFish, or Payara, which is set up in the same way: a copy of its stock domain, and asadmin. */
final class GlassFish extends AppServer {
    private static final String DOMAIN = "domain1";

    private final String coordinates;
    private final String rootFolder;
    private final int adminPort = Ports.free();
    private Path home;

    GlassFish(Site site, String coordinates, String rootFolder) throws IOException {
        super("glassfish", site);
        this.coordinates = coordinates;
        this.rootFolder = rootFolder;
    }

    @Override
    void install() throws Exception {
        home = Downloads.unpacked(coordinates).resolve(rootFolder).resolve("glassfish");
        Path domain = site.folder().resolve(DOMAIN);
        Folders.copy(home.resolve("domains").resolve(DOMAIN), domain);
        Files.copy(
                Ledger.driver(), Files.createDirectories(domain.resolve("lib")).resolve("h2.jar"));
        define("adapter.file", Files.copy(site.rar(), site.folder().resolve("turnout.rar")));
        DomainXml.confine(domain.resolve("config/domain.xml"), httpPort, adminPort);
    }

    /** With --verbose the server stays a child of this command, and logs through it. */
    @Override
    ProcessBuilder command() {
        return asadmin("start-domain", "--verbose", "--domaindir", site.folder().toString(), DOMAIN);
    }

    @Override
    void awaitStart() throws Exception {
        process().awaitOutput("startup time");
        for (String file : List.of("adapter.asadmin", "test.asadmin")) {
            Path commands = configure(file, site.folder().resolve(file));
            assertThat(run("multimode", "--file", commands.toString()).awaitSuccess(), not(containsString("failed")));
        }
    }

    @Override
    void deploy(War war) throws Exception {
        run("deploy", pack(war).toString()).awaitSuccess();
    }

    /** The command says only that it failed, and the log says why. */
    @Override
    String refusalOf(War war) throws Exception {
        return process()
                .outputOf(
                        () -> {
                            run("deploy", pack(war).toString()).awaitOutput("Command deploy failed");
                            return null;
                        },
                        "Exception while loading the app");
    }

    @Override
    void undeploy(War war) throws Exception {
        run("undeploy", war.id()).awaitSuccess();
    }

    @Override
    void undeployAdapter() throws Exception {
        run("undeploy", "--cascade=true", "turnout").awaitSuccess();
    }

    private Program run(String... arguments) throws IOException {
        return new Program(asadmin(arguments), site.folder(), arguments[0]);
    }

    private ProcessBuilder asadmin(String... arguments) {
        ProcessBuilder builder =
                new ProcessBuilder("sh", home.resolve("bin/asadmin").toString());
        builder.command().addAll(List.of("--host", "127.0.0.1", "--port", Integer.toString(adminPort)));
        builder.command().addAll(List.of(arguments));
        builder.environment().put("AS_JAVA", System.getProperty("java.home"));
        return builder;
    }
}
