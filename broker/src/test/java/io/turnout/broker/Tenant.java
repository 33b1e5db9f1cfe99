package io.turnout.broker;

import static org.junit.jupiter.api.Assertions.assertThrows;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import io.turnout.broker.internal.security.Grant;
import io.turnout.broker.internal.security.PasswordHash;
import io.turnout.broker.internal.security.User;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.function.Executable;

/** The user "ann" of a test broker. */
record Tenant(TestBroker broker) {
    /** RabbitMQ's SHA-256 hash of the password "secret". */
    private static final PasswordHash HASH =
            PasswordHash.parse("rabbit_password_hashing_sha256", "kI3GCqG+cq65rBQ9tiUUCREygKhmilKrZEWKSz+H0FJ1fk4/");

    void add(String... tags) throws IOException {
        broker.onCore((core, accounts) -> accounts.putUser(new User("ann", HASH, Set.of(tags))));
    }

    void grant(String vhost, String configure, String write, String read) throws IOException {
        broker.onCore((core, accounts) -> {
            core.addVirtualHost(vhost);
            accounts.putGrant(new Grant("ann", vhost, configure, write, read));
        });
    }

    void grantAll(String vhost) throws IOException {
        grant(vhost, ".*", ".*", ".*");
    }

    /** The broker ends the connection when the test does. */
    Connection connect(String vhost) throws Exception {
        ConnectionFactory factory = broker.factory();
        factory.setUsername("ann");
        factory.setPassword("secret");
        factory.setVirtualHost(vhost);
        return factory.newConnection();
    }

    /** The broker's words when it refuses the attempt. */
    static String refusalOf(Executable attempt) {
        Throwable thrown = assertThrows(Exception.class, attempt);
        return thrown + " " + thrown.getCause();
    }
}
