package io.turnout.management;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BadInputTest {
    @RegisterExtension
    final ManagedBroker broker = new ManagedBroker();

    private static final String CASES = """
            PUT queues/%2F/q | {"arguments": {"x-message-ttl": "soon"}} | x-message-ttl
            PUT queues/%2F/q | {"arguments": {"n": 99999999999999999999}} | BigInteger
            PUT queues/%2F/q | {"durable": "yes"} | 'durable'
            PUT queues/%2F/q | [1] | must be a JSON object
            PUT queues/%2F/LONG | {} | 255 bytes
            PUT exchanges/%2F/x | {"type": "round"} | unknown exchange type
            PUT vhosts/LONG | {} | 255 bytes
            PUT vhosts/v | {"tags": [1]} | list of strings
            PUT users/u | {"tags": "management"} | needs a 'password'
            PUT permissions/%2F/nobody | {"configure": "", "write": "", "read": ""} | no user 'nobody'
            PUT policies/%2F/p | {"pattern": "(", "definition": {}} | 'pattern'
            POST definitions | {"vhosts": [{"name": "v"}], "queues": [{"name": ""}]} | line 1, queues[0]
            POST bindings/%2F/e/amq.topic/e/amq.direct | {"routing_key": "LONG"} | 255 bytes
            POST exchanges/%2F/amq.topic/publish | {"routing_key": "k"} | 'payload' is missing
            POST exchanges/%2F/amq.topic/publish | {"payload": "*", "payload_encoding": "base64"} | base64
            POST exchanges/%2F/amq.topic/publish | {"payload": "", "properties": {"colour": "red"}} | put it in 'headers'
            POST exchanges/%2F/amq.topic/publish | {"payload": "", "properties": {"priority": 256}} | from 0 to 255
            POST exchanges/%2F/amq.topic/publish | {"payload": "", "properties": {"user_id": "ann"}} | authenticated user
            """;

    @Test
    void itIsRefusedWithItsCauseAndChangesNothing() throws Exception {
        JsonNode before = broker.get("/api/definitions");

        for (String line : CASES.replace("LONG", "n".repeat(256)).lines().toList()) {
            String[] parts = line.split(" \\| ", 3);
            String[] call = parts[0].split(" ", 2);
            ManagedBroker.Answer answer = broker.call("guest", call[0], "/api/" + call[1], parts[1]);
            assertThat(
                    line,
                    answer.status() + " " + answer.json().get("reason").asText(),
                    allOf(startsWith("400 "), containsString(parts[2])));
        }

        assertThat(broker.get("/api/definitions"), is(before));
    }
}
