package io.turnout.internal.selector;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorPlannerTest {
    @Test
    void aBindingCarriesItsEqualitiesAndTheWholeSelector() {
        String text = "region = 'eu' AND 5 = n AND urgent AND amount > 10";
        assertThat(
                SelectorPlanner.plan(Selector.compile(text)),
                is(List.of(Map.of(
                        "x-match", "all", "x-filter-jms-selector", text, "region", "eu", "n", 5L, "urgent", true))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a = 'x' OR b = FALSE OR a = 'x' | [{a=x}, {b=false}]
            a IN ('x', 'y') AND (b = 1 OR c = -2) | [{a=x, b=1}, {a=x, c=-2}, {a=y, b=1}, {a=y, c=-2}]
            a = 'x' AND NOT b = 'y' AND c <> 1 AND d NOT IN ('z') | [{a=x}]
            a = 'x' OR b > 1 | [{}]
            a = 1.0 AND b = c AND d + 1 = 2 | [{}]
            a = 16777216 | [{a=16777216}]
            a = 16777217 | [{a=16777217}, {a=16777216}]
            a = 9223372036854775807 | [{}]
            JMSType = 'x' AND JMSPriority = 4 AND CC = 'x' AND "x-match" = 'any' | [{}]
            JMSXGroupID = 'g' AND "X-B3-TraceId" = 't' | [{JMSXGroupID=g, X-B3-TraceId=t}]
            FALSE | [{}]
            """)
    void eachOrBranchBecomesABinding(String text, String expected) {
        assertThat(branches(text).toString(), is(expected));
    }

    @Test
    void aNameTooLongForAFieldTableIsNotPlanned() {
        assertThat(branches("é".repeat(128) + " = 1"), is(List.of(Map.of())));
    }

    @Test
    void pastSixtyFourBindingsThePlanGetsCoarser() {
        assertThat(branches(in("a", 64)), hasSize(64));
        assertThat(branches("r = 'eu' AND " + in("a", 65)), is(List.of(Map.of("r", "eu"))));
        assertThat(branches(in("a", 3) + " AND " + in("b", 30)), hasSize(30));
    }

    @Test
    void aPlanTooLargeForAFrameGetsCoarser() {
        assertThat(branches("r = 'eu' AND " + in("a", 64) + " ".repeat(2_000)), is(List.of(Map.of("r", "eu"))));
        assertThat(branches("r = '" + "x".repeat(40_000) + "'"), is(List.of(Map.of())));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            n > 1 AND 'x' = a | a | x
            a = 'x' AND (b AND JMSCorrelationID = 'c') | JMSCorrelationID | c
            JMSType IN ('t') | JMSType | t
            b = 'y' AND a = 'x' OR a = 'x' AND n > 1 | a | x
            """)
    void anEqualityThatEveryMatchSatisfiesIsOfferedForIndexing(String text, String name, String value) {
        assertThat(Selector.compile(text).requiredEquality(), is(new Selector.Equality(name, value)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a = 'x' OR a = 'y'", "a = 'x' OR b", "NOT a = 'x'", "a <> 'x'", "a IN ('x', 'y')", "a = 1", ""})
    void anOptionalOrNegatedEqualityIsNotOffered(String text) {
        assertThat(Selector.compile(text).requiredEquality(), is(nullValue()));
    }

    private static String in(String name, int values) {
        return IntStream.range(0, values)
                .mapToObj(i -> "'" + i + "'")
                .collect(Collectors.joining(",", name + " IN (", ")"));
    }

    private static List<Map<String, Object>> branches(String text) {
        List<Map<String, Object>> branches = new ArrayList<>();
        for (Map<String, Object> arguments : SelectorPlanner.plan(Selector.compile(text))) {
            Map<String, Object> equalities = new TreeMap<>(arguments);
            assertThat(equalities.remove("x-match"), is("all"));
            assertThat(equalities.remove("x-filter-jms-selector"), is(text));
            branches.add(equalities);
        }
        return branches;
    }
}
