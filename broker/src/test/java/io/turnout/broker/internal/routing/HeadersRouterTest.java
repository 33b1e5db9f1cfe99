package io.turnout.broker.internal.routing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.exchange.Router;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeadersRouterTest {
    private static final List<String> NAMES =
            List.of("a", "b", "c", "d", "e", "f", "g", "h", "i", "x-a", "x-filter-jms-selector");
    private static final List<Object> VALUES = Arrays.asList(
            null,
            "5",
            true,
            (byte) 5,
            (short) 5,
            5,
            5L,
            5f,
            5.0,
            new BigDecimal("5.00"),
            5.5f,
            5.5,
            new BigDecimal("5.5"),
            0,
            -0.0,
            0.1,
            new BigDecimal("0.1"),
            Long.MAX_VALUE,
            0x1p63,
            (1L << 53) + 1,
            0x1p53);

    private final Router<TestBinding> router = new HeadersRouter<>();

    @Test
    void routingAgreesWithANaiveMatcher() {
        RouterModel.check(
                "headers",
                random -> {
                    Map<String, Object> arguments = table(random, 4);
                    if (random.nextInt(5) > 0) {
                        arguments.put(
                                "x-match", RouterModel.pick(random, List.of("all", "any", "all-with-x", "any-with-x")));
                    }
                    return TestBinding.withArguments(arguments);
                },
                random -> TestMessage.withHeaders(table(random, 20)),
                (binding, message) -> matches(binding.arguments(), message.headers()));
    }

    @Test
    void bytesArraysAndTablesMatchByContent() {
        router.add(TestBinding.withArguments(
                Map.of("text", "é", "raw", new byte[] {-1}, "deep", List.of(Map.of("n", 1)))));
        Map<String, Object> headers = new HashMap<>(
                Map.of("text", "é".getBytes(UTF_8), "raw", new byte[] {-1}, "deep", List.of(Map.of("n", 1L))));
        assertThat(TestMessage.withHeaders(headers).routeThrough(router), hasSize(1));
        headers.put("raw", new byte[] {-2});
        assertThat(TestMessage.withHeaders(headers).routeThrough(router), is(empty()));
    }

    @Test
    void aBadMatchModeIsRefusedInRabbitMqsWords() {
        assertThat(
                refusal("most"),
                is("Invalid x-match field value <<\"most\">>; expected all, any, all-with-x, or any-with-x"));
        assertThat(refusal(5), is("Invalid x-match field type signedint (value 5); expected longstr"));
        assertThat(refusal(null), is("Invalid x-match field type void (value undefined); expected longstr"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"account", "zone"})
    void workDoesNotGrowWhenAllBindingsShareAnEquality(String varied) {
        IntFunction<Map<String, Object>> table = n -> Map.of("region", "eu", varied, "a" + n);
        assertThat(headerReads(20_000, table), is(headerReads(20, table)));
    }

    @Test
    void workDoesNotGrowWithTheNumberOfHeaderNames() {
        IntFunction<Map<String, Object>> table = n -> Map.of("region", "eu", "wants" + n, true);
        assertThat(headerReads(20_000, table), is(headerReads(20, table)));
    }

    @Test
    void aBindingMayHaveThousandsOfConditions() {
        Map<String, Object> table = new HashMap<>();
        IntStream.range(0, 20_000).forEach(n -> table.put("h" + n, n));
        router.add(TestBinding.withArguments(table));
        assertThat(TestMessage.withHeaders(table).routeThrough(router), hasSize(1));
    }

    @Test
    void removingEveryBindingLeavesNoNodes() {
        ConditionTrie<Integer> trie = new ConditionTrie<>();
        List<HeaderCondition> path = List.of(HeaderCondition.of("a", 1), HeaderCondition.of("b", null));
        IntStream.rangeClosed(0, 2).forEach(length -> trie.add(path.subList(0, length), length));
        IntStream.rangeClosed(0, 2).forEach(length -> trie.remove(path.subList(0, length), length));
        assertThat(trie.isEmpty(), is(true));
    }

    /** No candidate can be tried without reading a header, so reads measure the work. */
    private static int headerReads(int bindings, IntFunction<Map<String, Object>> table) {
        Router<TestBinding> loaded = new HeadersRouter<>();
        IntStream.range(0, bindings).forEach(n -> loaded.add(TestBinding.withArguments(table.apply(n))));
        AtomicInteger reads = new AtomicInteger();
        Map<String, Object> counting = new HashMap<>(table.apply(7)) {
            @Override
            public Object get(Object name) {
                reads.incrementAndGet();
                return super.get(name);
            }
        };
        assertThat(TestMessage.withHeaders(counting).routeThrough(loaded), hasSize(1));
        return reads.get();
    }

    private String refusal(Object mode) {
        TestBinding binding = TestBinding.withArguments(Collections.singletonMap("x-match", mode));
        return assertThrows(IllegalArgumentException.class, () -> router.add(binding))
                .getMessage();
    }

    private static Map<String, Object> table(Random random, int bound) {
        Map<String, Object> table = new HashMap<>();
        for (int left = random.nextInt(bound); left > 0; left--) {
            table.put(RouterModel.pick(random, NAMES), RouterModel.pick(random, VALUES));
        }
        return table;
    }

    private static boolean matches(Map<String, Object> arguments, Map<String, Object> headers) {
        String mode = (String) arguments.getOrDefault("x-match", "all");
        Stream<String> names = arguments.keySet().stream()
                .filter(name -> !name.startsWith("x-") || (mode.endsWith("-x") && name.equals("x-a")));
        Predicate<String> holds = name -> headers.containsKey(name)
                && (arguments.get(name) == null || exact(arguments.get(name)).equals(exact(headers.get(name))));
        return mode.startsWith("all") ? names.allMatch(holds) : names.anyMatch(holds);
    }

    private static Object exact(Object value) {
        if (value instanceof Float || value instanceof Double) {
            return new BigDecimal(((Number) value).doubleValue()).stripTrailingZeros();
        }
        return value instanceof Number ? new BigDecimal(value.toString()).stripTrailingZeros() : value;
    }
}
