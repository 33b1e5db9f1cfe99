package io.turnout.appservers;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A stock GlassFish or Payara domain listens on every address, and asadmin can change that only once it has started. */
final class DomainXml {
    private static final String LOOPBACK = "127.0.0.1";

    private DomainXml() {}

    /** Leaves only loopback listeners on free ports, with no broker of the server's own, no data grid and no calls home. */
    static void confine(Path file, int httpPort, int adminPort) throws Exception {
        Document domain =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
        Element server = all(domain.getDocumentElement(), "config").get(0);
        for (Element listener : all(server, "network-listener")) {
            bind(
                    listener,
                    switch (listener.getAttribute("name")) {
                        case "http-listener-1" -> httpPort;
                        case "admin-listener" -> adminPort;
                        default -> Ports.free();
                    });
        }
        for (Element listener : all(server, "iiop-listener")) {
            bind(listener, Ports.free());
        }
        all(server, "jms-service").forEach(jms -> jms.setAttribute("type", "DISABLED"));
        for (String service : List.of(
                "jmx-connector", "hazelcast-config-specific-configuration", "phone-home-runtime-configuration")) {
            all(server, service).forEach(element -> element.setAttribute("enabled", "false"));
        }
        Element java = all(server, "java-config").get(0);
        for (String option : Program.JVM_OPTIONS) {
            java.appendChild(domain.createElement("jvm-options")).setTextContent(option);
        }
        TransformerFactory.newInstance()
                .newTransformer()
                .transform(new DOMSource(domain), new StreamResult(file.toFile()));
    }

    private static void bind(Element listener, int port) {
        listener.setAttribute("address", LOOPBACK);
        listener.setAttribute("port", Integer.toString(port));
    }

    private static List<Element> all(Element parent, String tag) {
        NodeList found = parent.getElementsByTagName(tag);
        return IntStream.range(0, found.getLength())
                .mapToObj(i -> (Element) found.item(i))
                .toList();
    }
}
