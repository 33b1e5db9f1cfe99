package io.turnout.ra;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.jms.ConnectionFactory;
import javax.jms.JMSContext;
import javax.jms.Queue;
import javax.resource.spi.ManagedConnectionFactory;
import javax.resource.spi.ResourceAdapter;
import javax.resource.spi.ResourceAdapterAssociation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The renamed rars, as a Java EE server unpacks them. */
class JavaxRarIT {
    private static final Pattern JAKARTA = Pattern.compile("jakarta[./][a-z]");

    /** Gives the rar the platform's APIs, and nothing else of the test's class path. */
    private static final class Platform extends ClassLoader {
        Platform() {
            super(getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            return name.startsWith("javax.") ? Class.forName(name) : super.findClass(name);
        }
    }

    private static Map<String, byte[]> unzip(byte[] archive) throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                entries.put(entry.getName(), zip.readAllBytes());
            }
        }
        return entries;
    }

    private static Map<String, byte[]> rar(String suffix) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("target"))) {
            return unzip(Files.readAllBytes(files.filter(file -> file.toString().matches(".*[0-9]" + suffix))
                    .findFirst()
                    .orElseThrow()));
        }
    }

    @Test
    void theDescriptorIsOfConnectors17() throws IOException {
        String descriptor = new String(rar(".rar").get("META-INF/ra.xml"), ISO_8859_1);

        assertThat(descriptor, containsString("xmlns=\"http://xmlns.jcp.org/xml/ns/javaee\""));
        assertThat(descriptor, containsString("version=\"1.7\""));
        assertThat(descriptor, not(containsString("jakarta")));
    }

    @Test
    void noClassRefersToJakarta() throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (byte[] jar : rar(".rar").values()) {
            files.putAll(unzip(jar));
        }

        assertThat(files.keySet(), hasItem("io/turnout/ra/TurnoutResourceAdapter.class"));
        assertThat(
                files.keySet().stream()
                        .filter(name -> name.endsWith(".class"))
                        .filter(name -> JAKARTA.matcher(new String(files.get(name), ISO_8859_1))
                                .find())
                        .toList(),
                empty());
    }

    @Test
    void theAdapterStartsAndSends(@TempDir Path folder) throws Exception {
        List<URL> path = new ArrayList<>();
        for (Map.Entry<String, byte[]> entry : rar("-embedded.rar").entrySet()) {
            if (entry.getKey().endsWith(".jar")) {
                path.add(Files.write(folder.resolve(entry.getKey()), entry.getValue())
                        .toUri()
                        .toURL());
            }
        }
        ClassLoader loader = new URLClassLoader(path.toArray(URL[]::new), new Platform());
        ResourceAdapter adapter = (ResourceAdapter) create(loader, "TurnoutResourceAdapter");
        adapter.getClass().getMethod("setUrl", String.class).invoke(adapter, "embedded:");
        // Only beans need the server's services.
        adapter.start(null);
        ManagedConnectionFactory source = (ManagedConnectionFactory) create(loader, "TurnoutManagedConnectionFactory");
        ((ResourceAdapterAssociation) source).setResourceAdapter(adapter);
        ConnectionFactory factory = (ConnectionFactory) source.createConnectionFactory(
                (same, request) -> same.createManagedConnection(null, request).getConnection(null, request));

        try (JMSContext context = factory.createContext()) {
            Queue queue = context.createQueue("orders");
            context.createProducer().send(queue, "a");
            assertThat(context.createConsumer(queue).receiveBody(String.class, 20_000), is("a"));
        } finally {
            adapter.stop();
        }
    }

    private static Object create(ClassLoader loader, String bean) throws ReflectiveOperationException {
        return loader.loadClass("io.turnout.ra." + bean).getConstructor().newInstance();
    }
}
