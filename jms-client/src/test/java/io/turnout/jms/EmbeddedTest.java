package io.turnout.jms;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedTest {
    private static void put(ConnectionFactory factory, String text) {
        try (JMSContext context = factory.createContext()) {
            context.createProducer().send(context.createQueue("q"), text);
        }
    }

    private static String take(ConnectionFactory factory) {
        try (JMSContext context = factory.createContext()) {
            return context.createConsumer(context.createQueue("q")).receiveBodyNoWait(String.class);
        }
    }

    @Test
    void aBrokerIsPrivateToItsFactoryAndOutlivesConnections() {
        try (TurnoutConnectionFactory mine = new TurnoutConnectionFactory("embedded:");
                TurnoutConnectionFactory other = new TurnoutConnectionFactory("embedded:")) {
            put(mine, "a");

            assertThat(take(other), nullValue());
            assertThat(take(mine), is("a"));
        }
    }

    @Test
    void aNameSharesABrokerUntilItsLastFactoryCloses() {
        try (TurnoutConnectionFactory second = new TurnoutConnectionFactory("embedded:?name=shared")) {
            try (TurnoutConnectionFactory first = new TurnoutConnectionFactory("embedded:?name=shared")) {
                put(first, "a");
                put(second, "b");
            }
            assertThat(take(second), is("a"));
        }
        try (TurnoutConnectionFactory later = new TurnoutConnectionFactory("embedded:?name=shared")) {
            assertThat(take(later), nullValue());
        }
    }

    @Test
    void aDirectoryKeepsMessagesAcrossRestarts(@TempDir Path directory) {
        try (TurnoutConnectionFactory factory = new TurnoutConnectionFactory("embedded:" + directory)) {
            put(factory, "kept");
        }
        try (TurnoutConnectionFactory factory = new TurnoutConnectionFactory("embedded:" + directory)) {
            assertThat(take(factory), is("kept"));
        }
    }

    @Test
    void closingTheFactoryEndsItsConnectionsWithoutRetrying() throws Exception {
        TurnoutConnectionFactory factory = new TurnoutConnectionFactory("embedded:");
        try (Connection connection = factory.createConnection()) {
            CompletableFuture<JMSException> heard = new CompletableFuture<>();
            connection.setExceptionListener(heard::complete);

            factory.close();

            assertThat(heard.get().getMessage(), containsString("was lost"));
        }
    }
}
