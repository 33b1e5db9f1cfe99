package io.turnout.appservers;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Open Liberty. The adapter and each war have a file of configuration, which deploys them while it is there. */
final class Liberty extends AppServer {
    private static final String VERSION = "26.0.0.3";
    private static final String ADAPTER = "adapter.xml";
    private static final String READY = "CWWKF0011I";
    private static final String ADAPTER_INSTALLED = "J2CA7001I";
    private static final String ADAPTER_UNINSTALLED = "J2CA7009I";
    private static final String APPLICATION_STARTED = "CWWKZ0001I";
    private static final String APPLICATION_FAILED = "CWWKZ000[24]E";
    private static final String APPLICATION_STOPPED = "CWWKZ0009I";
    private static final String ACTIVATION_FAILED = "J2CA8802E";

    private final Path user;
    private final Path base;
    private final Path dropins;
    private Path home;

    Liberty(Site site) throws IOException {
        super("liberty", site);
        user = site.folder().resolve("usr");
        base = user.resolve("servers/defaultServer");
        dropins = base.resolve("configDropins/overrides");
    }

    @Override
    void install() throws Exception {
        home = Downloads.unpacked("io.openliberty:openliberty-runtime:" + VERSION + ":zip")
                .resolve("wlp");
        configure("server.xml", base.resolve("server.xml"));
        configure(ADAPTER, dropins.resolve(ADAPTER));
        Files.copy(site.rar(), base.resolve("turnout.rar"));
        Files.createDirectory(base.resolve("apps"));
        // Liberty would tidy a URL here as if it were a path. Left blank, it is the adapter's.
        Files.writeString(base.resolve("bootstrap.properties"), "command.port=-1\nturnout.url=");
        Files.write(base.resolve("jvm.options"), Program.JVM_OPTIONS);
    }

    @Override
    ProcessBuilder command() {
        ProcessBuilder builder =
                new ProcessBuilder("sh", home.resolve("bin/server").toString(), "run");
        builder.environment().put("WLP_USER_DIR", user.toString());
        builder.environment().put("WLP_LOGGING_CONSOLE_LOGLEVEL", "INFO");
        return builder;
    }

    @Override
    void awaitStart() {
        process().awaitOutput(ADAPTER_INSTALLED);
        process().awaitOutput(READY);
    }

    @Override
    void deploy(War war) throws Exception {
        assertThat(offer(war), allOf(containsString(APPLICATION_STARTED), not(containsString(ACTIVATION_FAILED))));
    }

    /** Liberty starts the application all the same, without the bean. */
    @Override
    String refusalOf(War war) throws Exception {
        String complaint = offer(war);
        undeploy(war);
        assertThat(complaint, containsString(ACTIVATION_FAILED));
        return complaint;
    }

    private String offer(War war) throws Exception {
        String file = war.id() + ".xml";
        Files.move(pack(war), base.resolve("apps/" + war.id() + ".war"), REPLACE_EXISTING);
        Path whole = configure(file, site.folder().resolve(file));
        return process()
                .outputOf(
                        () -> Files.move(whole, dropins.resolve(file)), APPLICATION_STARTED + "|" + APPLICATION_FAILED);
    }

    @Override
    void undeploy(War war) throws Exception {
        process().outputOf(() -> Files.deleteIfExists(dropins.resolve(war.id() + ".xml")), APPLICATION_STOPPED);
    }

    @Override
    void undeployAdapter() throws Exception {
        process().outputOf(() -> Files.deleteIfExists(dropins.resolve(ADAPTER)), ADAPTER_UNINSTALLED);
    }
}
