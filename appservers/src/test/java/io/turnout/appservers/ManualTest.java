package io.turnout.appservers;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "wildfly/adapter.cli",
                "wildfly/broker.cli",
                "wildfly/defined/WEB-INF/jboss-deployment-structure.xml",
                "liberty/adapter.xml",
                "liberty/shop.xml",
                "glassfish/adapter.asadmin",
                "tomee/tomee.xml"
            })
    void showsTheConfigurationThatIsTested(String file) throws IOException {
        String tested = Files.readString(Path.of("src", "test", "servers", file))
                .replace("@broker.url@", "amqp://broker:5672")
                .replace("@adapter.file@", "turnout.rar")
                .replace("@database.url@", "jdbc:h2:tcp://database/ledger");

        assertThat(Files.readString(Path.of("..", "docs", "app-servers.md")), containsString(tested));
    }
}
