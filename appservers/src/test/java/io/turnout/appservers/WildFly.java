package io.turnout.appservers;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** WildFly 39, or 26 for javax. A script configures its stock standalone.xml, and its scanner deploys. */
final class WildFly extends AppServer {
    private static final String RAR = "turnout.rar";
    private static final String DEPLOYED = "deployed";

    private final Path base;
    private final Path deployments;
    private Path home;

    WildFly(Site site) throws IOException {
        super("wildfly", site);
        base = site.folder().resolve("standalone");
        deployments = base.resolve("deployments");
    }

    @Override
    void install() throws Exception {
        String version = site.edition() == Edition.JAKARTA ? "39.0.1.Final" : "26.1.3.Final";
        home = Downloads.unpacked("org.wildfly:wildfly-dist:" + version + ":zip")
                .resolve("wildfly-" + version);
        Folders.copy(home.resolve("standalone"), base);
        Files.copy(site.rar(), deployments.resolve(RAR));
        Files.copy(Ledger.driver(), deployments.resolve("h2.jar"));
        define("https.port", Ports.free());
        define("management.port", Ports.free());
        StringBuilder commands = new StringBuilder("embed-server\n");
        String broker = site.brokerUrl().startsWith("embedded:") ? "embedded.cli" : "broker.cli";
        for (String file : List.of("adapter.cli", broker, "test.cli")) {
            commands.append(Files.readString(configure(file, site.folder().resolve(file))));
        }
        Path all = Files.writeString(site.folder().resolve("all.cli"), commands);
        new Program(script("jboss-cli.sh", "--file=" + all), site.folder(), "configuration").awaitSuccess();
    }

    @Override
    ProcessBuilder command() {
        return script("standalone.sh", "-Djboss.server.base.dir=" + base);
    }

    private ProcessBuilder script(String name, String argument) {
        ProcessBuilder builder =
                new ProcessBuilder("sh", home.resolve("bin").resolve(name).toString(), argument);
        String options = String.join(" ", Program.JVM_OPTIONS) + " -Djava.net.preferIPv4Stack=true";
        builder.environment().put("JAVA_OPTS", options + " -Djboss.server.base.dir=" + base);
        builder.environment().put("JBOSS_HOME", home.toString());
        return builder;
    }

    @Override
    void awaitStart() throws IOException {
        // With errors, the code is WFLYSRV0026.
        process().awaitThat("starting", () -> process().output().matches("(?s).*WFLYSRV002[56].*"));
        assertThat(process().output(), containsString("WFLYSRV0025"));
    }

    @Override
    void deploy(War war) throws IOException {
        assertThat(offer(war), is(DEPLOYED));
    }

    @Override
    String refusalOf(War war) throws IOException {
        String complaint = offer(war);
        Files.delete(deployments.resolve(war.id() + ".war"));
        return complaint;
    }

    /** Returns {@link #DEPLOYED}, or why not. */
    private String offer(War war) throws IOException {
        String file = war.id() + ".war";
        Path deployed = deployments.resolve(file + ".deployed");
        Path failed = deployments.resolve(file + ".failed");
        Files.move(pack(war), deployments.resolve(file));
        process()
                .awaitThat(
                        "deploying " + file,
                        () -> Files.exists(deployed) || failed.toFile().length() > 0);
        return Files.exists(deployed) ? DEPLOYED : Files.readString(failed);
    }

    @Override
    void undeploy(War war) throws IOException {
        remove(war.id() + ".war");
    }

    @Override
    void undeployAdapter() throws IOException {
        remove(RAR);
    }

    private void remove(String file) throws IOException {
        Path undeployed = deployments.resolve(file + ".undeployed");
        Files.delete(deployments.resolve(file));
        process().awaitThat("undeploying " + file, () -> Files.exists(undeployed));
        Files.delete(undeployed);
    }
}
