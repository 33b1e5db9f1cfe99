package io.turnout.jms.internal.session;

import static io.turnout.jms.internal.session.KnownDestinations.MOST_REMEMBERED;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import io.turnout.jms.internal.destination.TurnoutTopic;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KnownDestinationsTest {
    private final KnownDestinations known = new KnownDestinations();

    @Test
    void pastTheLimitOnlyTheOldestAreForgotten() {
        int count = MOST_REMEMBERED + 2;

        IntStream.range(0, count).forEach(n -> known.used(topic(n), n));

        List<Integer> forgotten = IntStream.range(0, count)
                .filter(n -> !known.contains(topic(n)))
                .boxed()
                .toList();
        assertThat(forgotten, contains(0, 1));
    }

    @Test
    void aDestinationInConstantUseIsNeverForgotten() {
        IntStream.rangeClosed(1, MOST_REMEMBERED).forEach(n -> {
            known.used(topic(0), 2L * n);
            known.used(topic(n), 2L * n + 1);
        });

        assertThat(known.contains(topic(0)), is(true));
    }

    private static TurnoutTopic topic(int number) {
        return new TurnoutTopic("news." + number);
    }
}
