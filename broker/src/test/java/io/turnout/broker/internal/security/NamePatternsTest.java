package io.turnout.broker.internal.security;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class NamePatternsTest {
    private final NamePatterns patterns = new NamePatterns();

    @Test
    void aPatternMatchesAnywhereAndTheEmptyOneNowhere() {
        assertThat(matches("der", "orders"), is(true));
        assertThat(matches("^der", "orders"), is(false));
        assertThat(matches("", "orders"), is(false));
        assertThat(matches("^(?!amq\\.)", "orders"), is(true));
    }

    @Test
    void namesAreExpandedAsPlainText() {
        assertThat(matches("^{vhost}-{username}$", "$v-a.n"), is(true));
        assertThat(matches("^{vhost}-{username}$", "$v-ann"), is(false));
    }

    @Test
    void aPatternThatBacktracksWithoutEndMatchesNothing() {
        assertThat(matches("^(.*a){20}$", "a".repeat(254) + "b"), is(false));
    }

    @Test
    void aGrantRefusesAMalformedPattern() {
        assertThrows(IllegalArgumentException.class, () -> new Grant("ann", "/", "", "(", ""));
        assertThrows(IllegalArgumentException.class, () -> new TopicGrant("ann", "/", "x", "", "*"));
    }

    private boolean matches(String pattern, String name) {
        return patterns.matches(pattern, "a.n", "$v", name);
    }
}
