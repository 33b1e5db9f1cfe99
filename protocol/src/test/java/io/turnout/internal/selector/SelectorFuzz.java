package io.turnout.internal.selector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class SelectorFuzz {
    private static final List<Object> VALUES = Arrays.asList(
            null, true, "", "red", "a_b%", (byte) 0, -1, Integer.MIN_VALUE, Long.MIN_VALUE, 2.5f, Double.NaN);

    static Stream<byte[]> selectors() {
        return Stream.of(
                        "colour = 'red' AND (size BETWEEN 1 AND 0x1FL OR NOT urgent)",
                        "name NOT LIKE 'a\\_%' ESCAPE '\\' OR \"odd name\" IS NOT NULL",
                        "region IN ('eu', 'it''s') AND -weight * 2.5e3 / (count - 017) <> +.5f",
                        "JMSPriority >= 4 AND JMSType = 'order' OR flag = TRUE")
                .map(text -> text.getBytes(UTF_8));
    }

    @MethodSource("selectors")
    @FuzzTest
    void aSelectorIsRefusedAtAColumnOrCanBePlannedAndEvaluated(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        Selector selector;
        try {
            selector = Selector.compile(text);
        } catch (SelectorException refused) {
            assertThat(refused.column(), both(greaterThan(0)).and(lessThanOrEqualTo(text.length() + 1)));
            return;
        }
        SelectorPlanner.plan(selector);
        Selector.Equality required = selector.requiredEquality();
        for (int shift = 0; shift < VALUES.size(); shift++) {
            int by = shift;
            Fields fields = name -> VALUES.get((name.length() + by) % VALUES.size());
            if (selector.matches(fields) && required != null) {
                assertThat(fields.get(required.name()), is(required.value()));
            }
        }
    }
}
