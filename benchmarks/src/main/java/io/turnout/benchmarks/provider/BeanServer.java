package io.turnout.benchmarks.provider;

import io.turnout.wildfly.Checkout;
import io.turnout.wildfly.WildFly;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** WildFly with the bean of {@code benchmarks/mdb}, on a provider's resource adapter. */
public final class BeanServer {
    private BeanServer() {}

    public static boolean isSetUpFor(Provider provider) {
        return provider == Provider.TURNOUT || provider == Provider.ARTEMIS;
    }

    public static WildFly start(Provider provider, int brokerPort, Path folder, List<String> flags)
            throws IOException, InterruptedException {
        Path bean = Checkout.file("benchmarks/mdb");
        List<Path> deployments = new ArrayList<>(List.of(bean.resolve("target/relay.war")));
        if (provider == Provider.TURNOUT) {
            deployments.add(Checkout.file("ra/target/turnout-ra-0.1.0.rar"));
        }
        return WildFly.start(
                folder,
                List.of(bean.resolve("common.cli"), bean.resolve(provider + ".cli")),
                deployments,
                Stream.concat(flags.stream(), Stream.of("-Dbroker.port=" + brokerPort))
                        .toList());
    }
}
