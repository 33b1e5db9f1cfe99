package io.turnout.internal.mapping;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExchangeAddressTest {
    @Test
    void partsArePercentDecodedAndAPlusIsAPlus() {
        assertThat(ExchangeAddress.parse("/exchanges/a%2Fb/c+d%20%C3%A9"), is(new ExchangeAddress("a/b", "c+d é")));
        assertThat(ExchangeAddress.parse("/exchanges/logs"), is(new ExchangeAddress("logs", "")));
        assertThat(ExchangeAddress.parse("orders"), nullValue());
    }

    @Test
    void whatIsFormattedParsesBack() {
        ExchangeAddress address = new ExchangeAddress("a/b %", "c+d.*.#.é");
        assertThat(ExchangeAddress.parse(address.format()), is(address));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/exchanges/", "/exchanges//key", "/exchanges/x/a/b", "/exchanges/x/100%"})
    void aMalformedAddressIsRefusedByName(String name) {
        assertThat(
                assertThrows(IllegalArgumentException.class, () -> ExchangeAddress.parse(name))
                        .getMessage(),
                containsString(name));
    }
}
