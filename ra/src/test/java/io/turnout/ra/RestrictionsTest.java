package io.turnout.ra;

import static io.turnout.ra.Server.queue;
import static io.turnout.ra.Server.topic;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

class RestrictionsTest {
    private static final CompletionListener COMPLETION = new CompletionListener() {
        @Override
        public void onCompletion(Message message) {}

        @Override
        public void onException(Message message, Exception exception) {}
    };

    @RegisterExtension
    final Server server = new Server();

    @Test
    void aConnectionRefusesWhatThePlatformForbids() throws Exception {
        try (Connection connection = server.pool().factory.createConnection()) {
            Session session = connection.createSession(true, Session.SESSION_TRANSACTED);
            assertRefused(
                    IllegalStateException.class,
                    connection::createSession,
                    connection::stop,
                    () -> connection.setClientID("id"),
                    () -> connection.setExceptionListener(trouble -> {}),
                    () -> connection.createConnectionConsumer(queue("q"), null, null, 1),
                    () -> connection.createSharedDurableConnectionConsumer(topic("t"), "s", null, null, 1),
                    session::commit,
                    session::rollback,
                    () -> session.setMessageListener(message -> {}),
                    () -> session.createConsumer(topic("t"), null, true),
                    () -> session.createConsumer(queue("q")).setMessageListener(message -> {}),
                    () -> session.createProducer(queue("q")).send(session.createMessage(), COMPLETION));
            session.close();
            assertThat(connection.createSession().getTransacted(), is(false));
        }
    }

    @Test
    void aContextRefusesThemToo() throws Exception {
        try (JMSContext context = server.pool().factory.createContext()) {
            assertRefused(
                    IllegalStateRuntimeException.class,
                    () -> context.createContext(JMSContext.AUTO_ACKNOWLEDGE),
                    context::stop,
                    context::commit,
                    () -> context.setClientID("id"),
                    () -> context.setExceptionListener(trouble -> {}),
                    () -> context.createProducer().setAsync(COMPLETION),
                    () -> context.createConsumer(queue("q")).setMessageListener(message -> {}));
        }
    }

    private static void assertRefused(Class<? extends Exception> type, Executable... calls) {
        for (Executable call : calls) {
            assertThat(assertThrows(type, call).getMessage(), containsString("web or EJB container"));
        }
    }

    @Test
    void anApplicationClientHasNoRestrictions() throws Exception {
        Directory.bind("java:comp/InAppClientContainer", true);
        try (Connection connection = server.pool().factory.createConnection()) {
            connection.setClientID("desk");
            connection.createSession();
            assertThat(connection.createSession(Session.SESSION_TRANSACTED).getTransacted(), is(true));
        }
    }

    @Test
    void closingAHandleEndsAllThatWasMadeThroughIt() throws Exception {
        Pool pool = server.pool();
        Connection connection = pool.factory.createConnection();
        Session session = connection.createSession();
        TemporaryQueue temporary = session.createTemporaryQueue();
        MessageProducer producer = session.createProducer(queue("q"));
        MessageConsumer consumer = session.createSharedDurableConsumer(topic("t"), "s");
        session.createConsumer(temporary);
        Message message = session.createMessage();

        connection.close();

        assertThat(pool.idle, hasSize(1));
        try (JMSContext next = pool.factory.createContext()) {
            assertThrows(IllegalStateException.class, () -> producer.send(message));
            assertThrows(IllegalStateException.class, consumer::receiveNoWait);
            next.unsubscribe("s");
            assertThrows(JMSRuntimeException.class, () -> next.createProducer().send(temporary, "gone"));
        }
    }

    @Test
    void aTemporaryQueueOutlastsItsSessionAndDeliversOnlyOnceStarted() throws Exception {
        Pool pool = server.pool();
        try (Connection connection = pool.factory.createConnection()) {
            TemporaryQueue replies;
            try (Session session = connection.createSession()) {
                replies = session.createTemporaryQueue();
            }
            server.send(replies, "reply");
            try (JMSContext takesThatSession = pool.factory.createContext()) {
                MessageConsumer consumer = connection.createSession().createConsumer(replies);
                assertThat(consumer.receiveNoWait(), nullValue());
                connection.start();
                assertThat(consumer.receiveNoWait().getBody(String.class), is("reply"));
            }
        }
    }

    @Test
    void aHandleThatTheServerHasCleanedUpCannotReachTheNextBorrowersWork() throws Exception {
        Pool pool = server.pool();
        Server.TRANSACTIONS.begin();
        JMSContext leaked = pool.factory.createContext();
        Server.TRANSACTIONS.commit();

        assertThrows(
                IllegalStateRuntimeException.class,
                () -> leaked.createProducer().send(queue("q"), "stale"));
        try (JMSContext next = pool.factory.createContext()) {
            leaked.close();
            assertThat(pool.idle, empty());
            next.createProducer().send(queue("q"), "fresh");
        }
        assertThat(server.drain("q"), contains("fresh"));
    }
}
