package io.turnout.compatibility.importing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import jakarta.jms.Message;
import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;

/** The broker and the importer run on one version's jars. The test fills either version with the client of 6. */
abstract class ImportFromActiveMq extends ImportFromProvider {
    abstract String jars();

    @Override
    Provider start(Path folder) throws Exception {
        String url = "tcp://127.0.0.1:" + Child.freePort();
        String classPath = jars() + "/*" + File.pathSeparator + "target/test-classes";
        List<String> command = List.of(
                "-cp",
                classPath,
                ActiveMqBroker.class.getName(),
                url,
                folder.resolve("activemq").toString());
        closeLater(Child.java(folder, command)).awaitOutput(ActiveMqBroker.READY);
        ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(url);
        factory.setTrustAllPackages(true);
        return new Provider(
                factory,
                List.of(
                        "--jars=" + jars(),
                        "--factory=" + ActiveMQConnectionFactory.class.getName(),
                        "--source-url=" + url,
                        "--set=trustedPackages=java.lang," + Order.class.getPackageName()));
    }

    @Test
    void aServedScheduleIsDroppedAndUnusualPropertiesAreKept() throws Exception {
        Message message = source.createMessage();
        message.setLongProperty("AMQ_SCHEDULED_DELAY", 1);
        message.setStringProperty("two words", "kept");
        message.setObjectProperty("initial", 'j');
        message.setObjectProperty("tree", Map.of("leaves", List.of("a", 1), "name", "oak"));
        send("unusual", message);

        String output = importToTheEnd(0, "--queue=unusual");

        Message arrived = arrivedIn("unusual");
        Enumeration<?> names = arrived.getPropertyNames();
        assertThat(Collections.list(names), containsInAnyOrder("two words", "initial", "JMSXDeliveryCount"));
        assertThat(arrived.getObjectProperty("initial"), is("j"));
        assertThat(output, containsString("the property 'tree' is of a type that JMS lacks"));
    }
}
