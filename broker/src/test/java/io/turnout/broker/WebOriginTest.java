package io.turnout.broker;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebOriginTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://shop.example              | https://shop.example
            HTTPS://Shop.Example/             | https://shop.example
            https://shop.example:443          | https://shop.example
            http://shop.example:80/           | http://shop.example
            http://shop.example:443           | http://shop.example:443
            http://localhost:08080            | http://localhost:8080
            http://my_app.example.            | http://my_app.example.
            https://Bücher.example            | https://xn--bcher-kva.example
            http://127.0.0.1:3000             | http://127.0.0.1:3000
            http://[0:0:0:0:0:0:0:1]:3000     | http://[::1]:3000
            http://[2001:DB8:0:1:1:1:1:1]     | http://[2001:db8:0:1:1:1:1:1]
            http://[::ffff:1.2.3.4]           | http://[::ffff:102:304]
            capacitor://localhost             | capacitor://localhost
            """)
    void anOriginIsKeptAsABrowserSendsIt(String typed, String sent) {
        assertThat(WebOrigin.serialize(typed), is(sent));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shop.example                      | must begin with http://
            localhost:8080                    | must begin with http://
            *                                 | wildcard
            https://*.example                 | wildcard
            null                              | any page
            file:///home/me/page.html         | any page
            ws://localhost:5672               | where the page comes from
            https://shop.example/cart         | must end after the host
            https://shop.example?a            | must end after the host
            https://me:hunter2@shop.example   | no user or password
            https://shop.example:70000        | port from 1 to 65535
            https://                          | no valid host
            https://a..example                | no valid host
            https://faß.example               | xn--
            http://127.1                      | four numbers
            http://010.0.0.1                  | four numbers
            http://[::g]                      | IPv6
            """)
    void whatNoBrowserWouldSendIsRefusedWithTheCause(String typed, String cause) {
        assertThat(
                assertThrows(IllegalArgumentException.class, () -> WebOrigin.serialize(typed))
                        .getMessage(),
                allOf(containsString("websocket-origins"), containsString(cause), not(containsString("hunter2"))));
    }
}
