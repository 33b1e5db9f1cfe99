package io.turnout.jms.internal.message;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectMessageTest {
    record Order(int number) implements Serializable {}

    private static ObjectMessage carrying(Object value, String... allowed) throws JMSException {
        ObjectMessage message = new TurnoutObjectMessage(Trips.DEFAULTS);
        message.setObject((Serializable) value);
        WireMessage wire = Trips.sent(message);
        return (ObjectMessage)
                Trips.received(wire.properties(), wire.body(), Trips.ORDERS, ClassAllowList.of(List.of(allowed)));
    }

    private static String refusal(ObjectMessage message) {
        return assertThrows(MessageFormatException.class, message::getObject).getMessage();
    }

    @Test
    void jdkValuesAndCollectionsAreAllowedByDefault() throws JMSException {
        for (Object value : List.of(
                "a",
                new long[100_000],
                new String[][] {{"a"}},
                new BigDecimal("1.5"),
                LocalDate.EPOCH,
                new UUID(1, 2),
                Set.of('c'),
                new HashMap<>(Map.of("k", new ArrayList<>(List.of(1)))),
                new ConcurrentHashMap<>(Map.of(1, 2)),
                new TreeSet<>(Set.of(1)))) {
            assertThat(carrying(value).getObject(), is(value));
        }
    }

    @Test
    void anotherClassIsRefusedByNameUntilTheOptionAdmitsIt() throws JMSException {
        List<Order> orders = List.of(new Order(1));
        assertThat(refusal(carrying(orders)), containsString(Order.class.getName()));
        assertThat(refusal(carrying(new Order[0])), containsString("allowedClasses"));
        assertThat(carrying(orders).isBodyAssignableTo(List.class), is(false));
        assertThat(carrying(orders, "io.turnout.**").getObject(), is(orders));
        assertThat(carrying(orders, Order.class.getName()).getObject(), is(orders));
        assertThat(refusal(carrying(orders, "!" + Order.class.getName(), "*")), containsString("not allowed"));
    }

    @Test
    void aRefusedObjectCanStillBeForwarded() throws JMSException {
        assertThat(Trips.sent(carrying(new Order(1))).body(), is(SerializedObjects.write(new Order(1))));
    }

    @Test
    void nestingIsLimitedAndTheLimitCanBeRaised() throws JMSException {
        List<Object> nested = List.of();
        for (int depth = 0; depth < 40; depth++) {
            nested = List.of(nested);
        }
        assertThat(refusal(carrying(nested)), containsString("maxdepth"));
        assertThat(carrying(nested, "maxdepth=100").getObject(), is(nested));
    }

    @Test
    void anArrayLongerThanTheBodyIsNeverAllocated() throws JMSException {
        byte[] body = SerializedObjects.write(new long[0]);
        ByteBuffer.wrap(body).putInt(body.length - Integer.BYTES, 2_000_000_000);
        assertThat(refusal(new TurnoutObjectMessage(Trips.DEFAULTS, body)), containsString("2000000000 elements"));
    }

    @Test
    void classesAreLookedUpInTheContextLoader() throws JMSException {
        List<String> asked = new ArrayList<>();
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(new ClassLoader(original) {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                asked.add(name);
                return super.loadClass(name);
            }
        });
        try {
            assertThat(carrying(new Order(1), "*").getObject(), is(new Order(1)));
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
        assertThat(asked, contains(Order.class.getName()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a b", "maxbytes=1", "a;*", "maxdepth=0"})
    void aMalformedPatternIsRefused(String pattern) {
        assertThat(
                assertThrows(IllegalArgumentException.class, () -> ClassAllowList.of(List.of(pattern)))
                        .getMessage(),
                containsString("allowedClasses"));
    }
}
