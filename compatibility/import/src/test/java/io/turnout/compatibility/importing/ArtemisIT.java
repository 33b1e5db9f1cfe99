package io.turnout.compatibility.importing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import jakarta.jms.Message;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.jndi.ActiveMQInitialContextFactory;
import org.junit.jupiter.api.Test;

class ArtemisIT extends ImportFromProvider {
    @Override
    Provider start(Path folder) throws Exception {
        String url = "tcp://127.0.0.1:" + Child.freePort();
        Configuration configuration = new ConfigurationImpl()
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setJournalType(JournalType.NIO)
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("core", url);
        configuration.setBrokerInstance(folder.resolve("artemis").toFile());
        EmbeddedActiveMQ broker =
                new EmbeddedActiveMQ().setConfiguration(configuration).start();
        closeLater(broker::stop);
        Path jndi = Files.write(
                folder.resolve("jndi.properties"),
                List.of(
                        "java.naming.factory.initial=" + ActiveMQInitialContextFactory.class.getName(),
                        "connectionFactory.ConnectionFactory=" + url));
        return new Provider(new ActiveMQConnectionFactory(url), List.of("--jars=target/jakarta", "--jndi=" + jndi));
    }

    @Test
    void aBinaryCorrelationIdIsKept() throws Exception {
        byte[] id = {0, -1, -128, 7};
        Message message = source.createMessage();
        message.setJMSCorrelationIDAsBytes(id);
        send("binary", message);

        importToTheEnd(0, "--queue=binary");

        assertThat(arrivedIn("binary").getJMSCorrelationIDAsBytes(), is(id));
    }
}
