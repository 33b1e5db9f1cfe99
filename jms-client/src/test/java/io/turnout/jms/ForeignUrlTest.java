package io.turnout.jms;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForeignUrlTest {
    private static final Pattern SUGGESTED = Pattern.compile("Write (\\S+) instead");

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
                    tcp://a:61616                                  => amqp://a:5672
                    ' TCP://a:61616 '                              => amqp://a:5672
                    nio://[::1]:61616                              => amqp://[::1]:5672
                    auto+nio+ssl://a:5671                          => amqps://a:5671
                    ssl://a:61617?socket.verifyHostName=FALSE      => amqps://a:5671?verifyHost=false
                    failover:(tcp://a:61616, tcp://b:61616)        => amqp://a:5672,b:5672
                    failover://(ssl://a:1,ssl://b:1)?timeout=3000  => amqps://a:5671,b:5671?sendTimeout=3000
                    failover:tcp://a:1,tcp://b:1                   => amqp://a:5672,b:5672
                    failover:(tcp://a:1)?maxReconnectAttempts=0    => amqp://a:5672?failover=false
                    tcp://a:1?jms.prefetchPolicy.all=1&jms.clientID=x%20y => amqp://a:5672?clientId=x%20y&prefetch=1
                    failover:(tcp://a:1?wireFormat.maxInactivityDuration=30000,tcp://b:1?connectionTimeout=5) \
                                                                   => amqp://a:5672,b:5672?heartbeat=15&connectTimeout=5
                    discovery:(multicast://default)                => amqp://HOST:5672
                    vm://localhost?broker.persistent=false         => embedded:?name=localhost
                    vm:(broker:(tcp://a:6000)?persistent=false)    => embedded:?name=localhost
                    vm://0                                         => embedded:?name=0
                    udp://231.7.7.7:9876                           => amqp://HOST:5672
                    (tcp://a:1,tcp://b:1)?ha=true&retryInterval=9  => amqp://a:5672,b:5672?reconnectDelay=9
                    tcp://a:1?consumerWindowSize=0;connectionTTL=-1 => amqp://a:5672?prefetch=0&heartbeat=0
                    tcp://a:1?consumerWindowSize=1024              => amqp://a:5672?prefetchBytes=1024
                    tcp://a:1?user=ann@acme&password=p@ss          => amqp://USER:PASSWORD@a:5672
                    tcp://a:1?trustStorePath=/t.jks&trustStorePassword=x&sslEnabled=true \
                                                                   => amqps://a:5671?trustStore=/t.jks&trustStorePassword=PASSWORD
                    failover:(amqp://a:5673,amqp://b)?failover.nested.amqp.idleTimeout=1000 => amqp://a:5673,b:5672?heartbeat=1
                    amqps://a?transport.keyStorePassword=x         => amqps://a:5671?keyStore=FILE&keyStorePassword=PASSWORD
                    amqp://u:p@a/v,amqp://u:p@b/v                  => amqp://USER:PASSWORD@a:5672,b:5672/v
                    amqp://a:1,b:2/v%2F?prefetch=5&jms.clientID=c  => amqp://a:1,b:2/v%2F?clientId=c&prefetch=5
                    embedded:data?port=0&broker.useJmx=false       => embedded:data?port=0
                    tibjmsnaming://a:7222, tibjmsnaming://b:7222   => amqp://a:5672,b:5672
                    tcp://a:7222,tcp://a:7222                      => amqp://a:5672
                    tcp://a:7222|tcp://7222                        => amqp://a:5672,localhost:5672
                    mq1.acme.com(1414), 10.0.0.2(1415)             => amqp://mq1.acme.com:5672,10.0.0.2:5672
                    ssl://ann:a/b@a:1                              => amqps://USER:PASSWORD@HOST:5671
                    tcp://${broker}:61616                          => amqp://HOST:5672
                    """)
    void anotherProvidersUrlIsRefusedWithOursSpelledOut(String foreign, String ours) {
        assertThat(refusal(foreign), containsString("Write " + ours + " instead"));
        assertDoesNotThrow(() -> new TurnoutConnectionFactory(ours));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    amqp://a?jms.redeliveryPolicy.maximumRedeliveries=3 | set delivery-limit
                    amqp://a?jms.prefetchPolicy.topicPrefetch=3         | ?consumer.prefetchSize=N
                    amqp://a?maxReconnectAttempts=-1                    | 'reconnectTimeout'
                    amqp://a?jms.trustedPackages=com.acme               | allowedClasses=
                    amqp://a?transport.novelty=1                        | 'transport.novelty': Turnout has no such option
                    tcp://a:1?novelty=1                                 | 'novelty': Turnout has no such option
                    tcp://a:1?ha=true&randomize=false                   | 'ha', 'randomize': failover
                    tcp://a:1?timeout=-1                                | 'timeout': Turnout's 'sendTimeout' needs a whole number
                    tcp://a:1?trustStorePath=t                          | 'trustStore' applies only to amqps://
                    (tcp://a:1?clientID=x,tcp://b:1?clientID=y)         | 'clientId' has one value
                    vm://0                                              | turnout-broker
                    fanout:(static:(tcp://a:1,tcp://b:1))               | never to all
                    tibjmsnaming://a:7222                               | TurnoutInitialContextFactory
                    """)
    void whatHasNoEquivalentIsNamedWithWhatToDo(String foreign, String advice) {
        assertThat(refusal(foreign), containsString(advice));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tcp://ann:%s@a:1",
                "failover:(amqp://ann:%s@a,amqp://b)?jms.clientID=c",
                "amqp://ann:%s@a?jms.clientID=c",
                "amqp://a?jms.password=%s&jms.clientID=c",
                "(tcp://a:1?password=%s,tcp://b:1)?ha=true",
                "tcp://a:1?sslEnabled=true;keyStorePassword=%s",
                "tcp://a:1?clientID=c,password=%s",
                "tcp://a:1?socksPassword=%s",
                "vm://0?password=%s",
                "ann/%s@a(1414)"
            })
    void noPartOfAPasswordIsShownWhateverItHolds(String form) {
        for (char mark : "-&;?@/,|#()=:% ".toCharArray()) {
            for (String password : List.of("hunter" + mark + "hunter", "12" + mark + "hunter=2", mark + "hunter")) {
                String url = form.formatted(password);

                assertThat(url, refusal(url), not(containsString("hunter")));
            }
        }
    }

    @Test
    void whateverIsSuggestedParses() {
        List<String> starts =
                List.of("tcp://a:1", "failover:(ssl://a", "amqp://a/%", "amqps://", "vm://0", "embedded:", "a(1)");
        String[] pieces =
                ("? & ; ) , = % @ / : 0 -1 99999999999 true ,tcp://b ,amqp://c/v ?jms.clientID= &timeout= &name="
                                + " &auth=external &sslEnabled=true &keyStorePassword= &connectionTTL= &consumerWindowSize= &port=")
                        .split(" ", -1);
        Random random = new Random(1);
        for (int round = 0; round < 1_000; round++) {
            StringBuilder url = new StringBuilder(starts.get(random.nextInt(starts.size())));
            random.ints(random.nextInt(8), 0, pieces.length).forEach(piece -> url.append(pieces[piece]));
            Matcher suggested = SUGGESTED.matcher(refusal(url + "?&ha=true"));
            if (suggested.find()) {
                assertDoesNotThrow(() -> new TurnoutConnectionFactory(suggested.group(1)), url::toString);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "amqp://a?clientId=x;timeout=1",
                "amqp://a?clientId=x?ha=true",
                "amqp://a?clientId=a,amqp://b",
                "amqp://ann:pwd=x&ha@a",
                "embedded:a@b&ha"
            })
    void ourOwnUrlIsTakenWhateverItsValuesLookLike(String url) {
        assertThat(new TurnoutConnectionFactory(url).getUrl(), is(url));
    }

    private static String refusal(String url) {
        return assertThrows(IllegalArgumentException.class, () -> new TurnoutConnectionFactory(url), url)
                .getMessage();
    }
}
