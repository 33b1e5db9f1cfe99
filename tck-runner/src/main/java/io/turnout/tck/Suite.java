package io.turnout.tck;

import static org.junit.platform.engine.discovery.ClassNameFilter.includeClassNamePatterns;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClasspathRoots;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** What the runner needs from the TCK's classes: the names of the tests, and a porting class that fits them. */
final class Suite {
    static final String PORT = "TurnoutPort";

    /** The other packages need an application server. */
    private static final String STANDALONE = "com\\.sun\\.ts\\.tests\\.jms\\.core(20)?\\..*IT";

    private Suite() {}

    /** Each test as {@code package.Class#method}. */
    static List<String> testsIn(List<Path> classes) throws IOException {
        URL[] urls = new URL[classes.size()];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = classes.get(i).toUri().toURL();
        }
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(urls, previous)) {
            thread.setContextClassLoader(loader);
            TestPlan plan = LauncherFactory.create()
                    .discover(LauncherDiscoveryRequestBuilder.request()
                            .selectors(selectClasspathRoots(Set.copyOf(classes)))
                            .filters(includeClassNamePatterns(STANDALONE))
                            .build());
            return plan.getRoots().stream()
                    .flatMap(engine -> plan.getDescendants(engine).stream())
                    .filter(TestIdentifier::isTest)
                    .map(test -> (MethodSource) test.getSource().orElseThrow())
                    .map(method -> method.getClassName() + "#" + method.getMethodName())
                    .sorted()
                    .toList();
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    /** The porting class implements an interface of the TCK, which the build does not have, so it ships as source. */
    static boolean compilePort(String classPath, Path folder, PrintWriter errors) throws IOException {
        Path source = folder.resolve(PORT + ".java");
        try (InputStream text = Objects.requireNonNull(Suite.class.getResourceAsStream(PORT + ".java"))) {
            Files.copy(text, source);
        }
        ToolProvider javac = ToolProvider.findFirst("javac")
                .orElseThrow(() -> new IOException("This Java has no compiler; run the TCK with a JDK"));
        return javac.run(errors, errors, "-proc:none", "-cp", classPath, "-d", folder.toString(), source.toString())
                == 0;
    }
}
