package io.turnout.jms.internal.destination;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TurnoutDestinationTest {
    @Test
    void eachKindOfNameHasItsRoute() {
        assertThat(
                Stream.of(new TurnoutQueue("a.b"), new TurnoutTopic("a.b"), new TurnoutQueue("/exchanges/x/k%2F1"))
                        .map(to -> to.exchange() + " " + to.routingKey())
                        .toList(),
                contains(" a.b", "amq.topic a.b", "x k/1"));
    }

    @ParameterizedTest
    @CsvSource({"a.*,true", "'#',true", "a.#.b,true", "a*,false", "a.#b,false", "/exchanges/direct/*,false"})
    void onlyWholeWordsAreWildcards(String name, boolean wildcard) {
        assertThat(new TurnoutTopic(name).hasWildcard(), is(wildcard));
    }

    @Test
    void invalidNamesAreRefused() {
        for (String name : Arrays.asList(null, "", "é".repeat(128), "/exchanges/", "amq.topic.news")) {
            assertThrows(InvalidDestinationRuntimeException.class, () -> new TurnoutQueue(name));
            assertThrows(InvalidDestinationException.class, () -> TurnoutQueue.named(name));
        }
    }

    @Test
    void foreignDestinationsAreTakenByName() throws JMSException {
        Topic foreign = () -> "news";
        assertThat(TurnoutDestination.of(foreign), is(new TurnoutTopic("news")));
        assertThat(TurnoutDestination.of(foreign), not(new TurnoutQueue("news")));
        assertThrows(InvalidDestinationException.class, () -> TurnoutDestination.of(null));
        assertThrows(InvalidDestinationException.class, () -> TurnoutDestination.of(new Destination() {}));
    }

    @Test
    void aTemporaryQueueIsDeletedThroughItsOwnerButNotThroughACopy() throws Exception {
        List<TurnoutDestination> deleted = new ArrayList<>();
        TurnoutTemporaryQueue queue = new TurnoutTemporaryQueue("amq.tmp-queue.1", deleted::add);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(queue);
        TemporaryQueue copy =
                (TemporaryQueue) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThrows(JMSException.class, copy::delete);
        queue.delete();
        assertThat(deleted, contains(copy));
    }
}
