package io.turnout.cli.interop;

import static io.turnout.cli.interop.Place.Kind.QUEUE;
import static io.turnout.cli.interop.Place.Kind.TOPIC;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.turnout.cli.interop.Place.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** From each client to each client: the reader gets what it would have written itself. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Matrix {
    private static final long HOUR = Duration.ofHours(1).toMillis();
    private static final List<String> PROPERTY_VALUES = List.of(
            "null:",
            "boolean:true",
            "byte:127",
            "byte:-128",
            "short:-300",
            "int:5",
            "int:-2147483648",
            "long:5000000000",
            "long:-5000000000",
            "float:1.5",
            "double:-0.1",
            "string:",
            "string:grüße, 世界",
            "string:" + "long ".repeat(100),
            "binary:00ff80",
            "timestamp:1700000000000",
            "decimal:12.34",
            "ubyte:255",
            "ushort:65535",
            "uint:4294967295",
            "ulong:5000000000",
            "char:é",
            "symbol:sym",
            "uuid:0f8fad5b-d9cb-469f-a165-70867728950e");

    @RegisterExtension
    static final Peers PEERS = new Peers();

    abstract boolean covers(Client from, Client to);

    Stream<Arguments> pairs() {
        return Stream.of(Client.values())
                .flatMap(from -> Stream.of(Client.values())
                        .filter(to -> covers(from, to))
                        .map(to -> arguments(from, to)));
    }

    Stream<Arguments> pairsAndReplyPlaces() {
        return pairs().map(Arguments::get)
                .flatMap(pair ->
                        ((Client) pair[0]).replyPlaces().stream().map(kind -> arguments(pair[0], pair[1], kind)));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void textArrivesAsText(Client from, Client to) throws Exception {
        assertBodyArrives(from, to, Note.text("grüße, 世界 🚂"), "text");
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void jsonArrivesAsTheSameTextUnderItsContentType(Client from, Client to) throws Exception {
        Note json = Note.of("json", "{\"city\": \"Köln\",  \"lines\": [1, {\"n\": 2.50}]}");

        assertBodyArrives(from, to, json, from.knowsContentTypes() && to.knowsContentTypes() ? "json" : "text");
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void bytesArriveAsBytes(Client from, Client to) throws Exception {
        assertBodyArrives(from, to, Note.of("bytes", "005377a1ff80"), "bytes");
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void bytesOfManyFramesArriveWhole(Client from, Client to) throws Exception {
        Note sent = Note.of("bytes", "00ff7f".repeat(100_000));

        assertThat("the same bytes", pass(from, to, sent).body().equals(sent.body()));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aMapArrivesAsAMap(Client from, Client to) throws Exception {
        Map<String, String> entries = Map.of(
                "city", "string:Köln",
                "count", "int:-3",
                "serial", "long:5000000000",
                "price", "double:2.5",
                "urgent", "boolean:true");

        assertBodyArrives(from, to, Note.of("map", entries), "map");
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void propertiesKeepTheirTypesAndNoOthersAppear(Client from, Client to) throws Exception {
        Map<String, String> sent = new TreeMap<>();
        Map<String, String> expected = new TreeMap<>();
        for (String value : PROPERTY_VALUES) {
            if (from.writesProperty(value) && to.readsProperty(value)) {
                String name = "p" + PROPERTY_VALUES.indexOf(value);
                sent.put(name, value);
                expected.put(name, to.view(value));
            }
        }

        Note received = pass(from, to, Note.text("typed").withProperties(sent));

        assertThat(new TreeMap<>(received.properties()), is(expected));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void theMessageIdAndCorrelationIdArrive(Client from, Client to) throws Exception {
        Place queue = Place.fresh(QUEUE);
        String id = PEERS.of(from).send(queue, Note.text("known").withId("m-1").withCorrelationId("order 7/ü"));

        Note received = take(to, queue);

        // Qpid JMS marks an ID that lacks the prefix which JMS demands.
        assertThat(received.id(), is(to == Client.QPID_JMS && !from.isJms() ? "ID:AMQP_NO_PREFIX:" + id : id));
        assertThat(received.correlationId(), is("order 7/ü"));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void higherPrioritiesComeFirstAndKeepTheirValues(Client from, Client to) throws Exception {
        Place queue = Place.fresh(QUEUE);
        for (int priority : List.of(4, 0, 9, 5)) {
            PEERS.of(from).send(queue, Note.text("ranked").withPriority(priority));
        }

        PEERS.of(to).listen(queue, null);

        assertThat(receive(to, queue, 4).stream().map(Note::priority).toList(), contains(9, 5, 4, 0));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void theTimeToLiveArrives(Client from, Client to) throws Exception {
        long left = pass(from, to, Note.text("perishable").withTimeToLive(HOUR)).timeToLive();

        if (from.isAmqp091() && to == Client.TURNOUT_JMS) {
            assertThat("JMSExpiration needs a moment, and 0-9-1 gives only a span", left, is(0L));
        } else {
            assertThat(left, is(both(greaterThan(HOUR / 2)).and(lessThanOrEqualTo(HOUR))));
        }
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void anExpiredMessageIsNotDelivered(Client from, Client to) throws Exception {
        Place queue = Place.fresh(QUEUE);
        PEERS.of(from).send(queue, Note.text("stale").withTimeToLive(1));
        long expired = System.currentTimeMillis() + 1;
        PEERS.of(from).send(queue, Note.text("fresh"));
        await().pollInterval(Duration.ofMillis(2)).until(() -> System.currentTimeMillis() > expired);

        Note received = take(to, queue);

        assertThat(received.body(), is("fresh"));
        assertThat(received.timeToLive(), is(0L));
    }

    @ParameterizedTest
    @MethodSource("pairsAndReplyPlaces")
    void aReplyToTheGivenAddressReachesTheRequesterWithItsRequestsId(Client from, Client to, Kind replyKind)
            throws Exception {
        assertReplyArrives(from, to, Place.fresh(QUEUE), Place.fresh(replyKind));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aRequestOnATopicIsAnsweredOnAQueue(Client from, Client to) throws Exception {
        assertReplyArrives(from, to, Place.fresh(TOPIC), Place.fresh(QUEUE));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aSelectorOnAQueueTakesItsMatchesAndLeavesTheRest(Client from, Client to) throws Exception {
        Place queue = Place.fresh(QUEUE);

        assertSelectorChooses(from, to, queue);

        PEERS.of(to).reset();
        PEERS.of(to).listen(queue, null);
        assertThat(bodies(to, queue, 3), contains("US 250", "EU 50", "bare"));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aSelectorOnATopicTakesItsMatches(Client from, Client to) throws Exception {
        assertSelectorChooses(from, to, Place.fresh(TOPIC));
    }

    private static void assertReplyArrives(Client from, Client to, Place service, Place replies) throws Exception {
        PEERS.of(to).listen(service, null);
        PEERS.of(from).listen(replies, null);
        String id = PEERS.of(from).send(service, Note.text("ping").withId("call-1"), replies);

        Note request = PEERS.of(to).receive(service);
        PEERS.of(to).reply(Note.text("pong").withCorrelationId(request.id()));

        Note reply = PEERS.of(from).receive(replies);
        assertThat(reply.body(), is("pong"));
        assertThat(reply.correlationId(), is(id));
    }

    private static void assertSelectorChooses(Client from, Client to, Place place) throws Exception {
        PEERS.of(to).listen(place, "region = 'EU' AND amount > 100 OR JMSCorrelationID = 'c-1' AND JMSPriority = 4");
        for (Note note : List.of(
                order("US", 250),
                order("EU", 250),
                order("EU", 50),
                Note.text("bare"),
                Note.text("correlated").withCorrelationId("c-1"))) {
            PEERS.of(from).send(place, note);
        }
        assertThat(bodies(to, place, 2), contains("EU 250", "correlated"));
    }

    private static Note order(String region, int amount) {
        return Note.text(region + " " + amount)
                .withProperties(Map.of("region", "string:" + region, "amount", "int:" + amount));
    }

    private static void assertBodyArrives(Client from, Client to, Note sent, String form) throws Exception {
        assertThat(pass(from, to, sent).withId(null), is(Note.of(form, sent.body())));
    }

    private static Note pass(Client from, Client to, Note note) throws Exception {
        Place queue = Place.fresh(QUEUE);
        PEERS.of(from).send(queue, note);
        return take(to, queue);
    }

    private static Note take(Client client, Place queue) throws Exception {
        PEERS.of(client).listen(queue, null);
        return PEERS.of(client).receive(queue);
    }

    private static List<Object> bodies(Client client, Place place, int count) throws Exception {
        return receive(client, place, count).stream().map(Note::body).toList();
    }

    private static List<Note> receive(Client client, Place place, int count) throws Exception {
        List<Note> notes = new ArrayList<>();
        while (notes.size() < count) {
            notes.add(PEERS.of(client).receive(place));
        }
        return notes;
    }
}
