package io.turnout.management;

import static io.turnout.management.ManagedBroker.queue;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Requests in the loose forms that rabbitmqadmin and scripts send. */
class ScriptHabitsTest {
    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    @Test
    void aFlagMayBeAStringAndAnEmptyObjectAList() throws Exception {
        String exchange = "/api/exchanges/%2F/x";
        broker.succeed("PUT", queue("q"), Map.of("durable", "true", "auto_delete", "false", "arguments", List.of()));
        broker.succeed(
                "PUT",
                exchange,
                Map.of("type", "topic", "durable", "false", "auto_delete", "true", "internal", "true"));
        broker.succeed("PUT", "/api/vhosts/v", Map.of("tracing", "true"));
        broker.succeed(
                "POST",
                "/api/exchanges/%2F//publish",
                Map.of("routing_key", "q", "payload", "a", "properties", Map.of("headers", List.of())));

        assertThat(
                broker.get("/api/queues?columns=durable,auto_delete,messages").toString(),
                is("[{\"durable\":true,\"auto_delete\":false,\"messages\":1}]"));
        assertThat(
                broker.get(exchange).toString(),
                is(
                        "{\"name\":\"x\",\"vhost\":\"/\",\"type\":\"topic\",\"durable\":false,\"auto_delete\":true,\"internal\":true,\"arguments\":{}}"));
        assertThat(broker.get("/api/vhosts/v").get("tracing").asBoolean(), is(true));
    }
}
