package io.turnout.broker.internal.routing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import io.turnout.broker.exchange.Router;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyRoutingTest {
    @ParameterizedTest
    @CsvSource({
        "'', '', true",
        "#, '', true",
        "*, '', false",
        "#.#, '', true",
        "*.*, ., true",
        "*, ., false",
        "a.*, a., true",
        "a.*, a, false",
        "a.#, a, true",
        "a.*.b, a..b, true",
        "a, a., false",
        "a*, ab, false",
        "a#, a#, true",
        "#.b.#, a.b, true",
        "#.*, '', false",
        "a, *, false",
        "a, #, false",
        "*, #, true"
    })
    void aTopicPatternMatchesWordByWord(String pattern, String key, boolean matches) {
        Router<TestBinding> router = new TopicRouter<>();
        router.add(TestBinding.withKey(pattern));
        assertThat(TestMessage.withKey(key).routeThrough(router), hasSize(matches ? 1 : 0));
    }

    @Test
    void topicRoutingAgreesWithANaiveMatcher() {
        check("topic", (binding, message) -> matches(words(binding.key()), words(message.key())));
    }

    @Test
    void directRoutingTakesWildcardsLiterally() {
        check("direct", (binding, message) -> binding.key().equals(message.key()));
    }

    @Test
    void fanoutRoutingIgnoresKeys() {
        check("fanout", (binding, message) -> true);
    }

    @Test
    void manyHashesDoNotBacktrack() {
        Router<TestBinding> router = new TopicRouter<>();
        router.add(TestBinding.withKey("#.".repeat(120) + "b"));
        router.add(TestBinding.withKey("#.a.".repeat(60) + "b"));
        assertThat(TestMessage.withKey("a.".repeat(120) + "c").routeThrough(router), is(empty()));
        assertThat(TestMessage.withKey("a.".repeat(120) + "b").routeThrough(router), hasSize(2));
    }

    @Test
    void aMatchMayRouteAgainThroughTheSameTrie() {
        TopicTrie<String> trie = new TopicTrie<>();
        List.of("a.*", "a.#", "b.#").forEach(pattern -> trie.add(pattern, pattern));
        List<String> found = new ArrayList<>();
        trie.match("a.x", outer -> trie.match("b", inner -> found.add(outer + " " + inner)));
        assertThat(found, containsInAnyOrder("a.* b.#", "a.# b.#"));
    }

    @Test
    void removingEveryPatternLeavesNoNodes() {
        TopicTrie<String> trie = new TopicTrie<>();
        List<String> patterns = List.of("a.*", "a.*.c.#", "#", "a..*");
        patterns.forEach(pattern -> trie.add(pattern, pattern));
        patterns.forEach(pattern -> trie.remove(pattern, pattern));
        assertThat(trie.isEmpty(), is(true));
    }

    private static void check(String type, BiPredicate<TestBinding, TestMessage> naive) {
        RouterModel.check(
                type, random -> TestBinding.withKey(key(random)), random -> TestMessage.withKey(key(random)), naive);
    }

    private static String key(Random random) {
        return Stream.generate(() -> RouterModel.pick(random, List.of("a", "a", "b", "", "*", "#")))
                .limit(random.nextInt(6))
                .collect(Collectors.joining("."));
    }

    private static List<String> words(String key) {
        return key.isEmpty() ? List.of() : List.of(key.split("\\.", -1));
    }

    private static boolean matches(List<String> pattern, List<String> key) {
        if (pattern.isEmpty()) {
            return key.isEmpty();
        }
        String word = pattern.get(0);
        if (word.equals("#")) {
            return matches(rest(pattern), key) || (!key.isEmpty() && matches(pattern, rest(key)));
        }
        return !key.isEmpty() && (word.equals("*") || word.equals(key.get(0))) && matches(rest(pattern), rest(key));
    }

    private static List<String> rest(List<String> words) {
        return words.subList(1, words.size());
    }
}
