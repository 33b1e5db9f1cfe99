package io.turnout.jms;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Topic;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

class DropInJarIT {
    private static final Path JAR = Path.of("target", "turnout-jms-client-0.1.0-all.jar");

    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    /** Sees the jar, the JDK, and of the test's own class path only names with these beginnings. */
    private static URLClassLoader isolated(String... shared) throws IOException {
        ClassLoader tests = DropInJarIT.class.getClassLoader();
        ClassLoader parent = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (Stream.of(shared).noneMatch(name::startsWith)) {
                    throw new ClassNotFoundException(name);
                }
                return tests.loadClass(name);
            }

            @Override
            protected Enumeration<URL> findResources(String name) throws IOException {
                boolean visible = Stream.of(shared).anyMatch(prefix -> name.startsWith("META-INF/services/" + prefix));
                return visible ? tests.getResources(name) : Collections.emptyEnumeration();
            }
        };
        return new URLClassLoader(new URL[] {JAR.toUri().toURL()}, parent);
    }

    /** The loader is left open, since the client's threads load classes as they end. */
    private static Object roundTrip(ClassLoader loader, String url) throws Exception {
        Object factory = loader.loadClass(TurnoutConnectionFactory.class.getName())
                .getConstructor(String.class)
                .newInstance(url);
        broker.closeLater((AutoCloseable) factory);
        try (JMSContext context = ((ConnectionFactory) factory).createContext()) {
            Topic topic = context.createTopic("prices");
            JMSConsumer consumer = context.createConsumer(topic, "n = 1");
            context.createProducer().setProperty("n", 1).send(topic, Map.<String, Object>of("k", "v"));
            return consumer.receiveBodyNoWait(Map.class).get("k");
        }
    }

    @Test
    void itHoldsNoClassThatCouldClashWithAnApplications() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            List<String> exposed = jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.matches("io/turnout/(jms|spi|shaded)/.*"))
                    .toList();

            assertThat(exposed, empty());
        }
    }

    @Test
    void itNeedsOnlyTheJmsApi() throws Exception {
        assertThat(roundTrip(isolated("jakarta.jms."), broker.url("")), is("v"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void itsRelocatedNativeTransportLoads() throws Exception {
        Class<?> epoll = isolated().loadClass("io.turnout.shaded.io.netty.channel.epoll.Epoll");

        assertThat(epoll.getMethod("unavailabilityCause").invoke(null), nullValue());
    }

    @Test
    void itFindsAnUnshadedBrokerToEmbedOrSaysWhatIsMissing() throws Exception {
        assertThat(roundTrip(isolated("jakarta.jms.", "io.turnout.spi.", "io.turnout.broker."), "embedded:"), is("v"));
        assertThat(
                assertThrows(JMSRuntimeException.class, () -> roundTrip(isolated("jakarta.jms."), "embedded:"))
                        .getMessage(),
                containsString("needs io.turnout:turnout-broker on the class path"));
    }
}
