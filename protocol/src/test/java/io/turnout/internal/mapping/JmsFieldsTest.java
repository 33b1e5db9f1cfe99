package io.turnout.internal.mapping;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import io.turnout.internal.amqp.MessageProperties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JmsFieldsTest {
    @Test
    void aBareMessageHasTheDefaultsOfJms() {
        assertThat(
                Stream.of("JMSPriority", "JMSDeliveryMode", "JMSTimestamp", "JMSExpiration", "JMSMessageID", "other")
                        .map(name -> JmsFields.get(MessageProperties.EMPTY, name))
                        .toList(),
                contains(4, "NON_PERSISTENT", 0L, 0L, null, null));
    }

    @Test
    void basicPropertiesAreReadInTheUnitsAndRangesOfJms() {
        MessageProperties message = MessageProperties.builder()
                .priority(200)
                .deliveryMode(2)
                .timestamp(7L)
                .build();
        assertThat(
                Stream.of("JMSPriority", "JMSDeliveryMode", "JMSTimestamp", "JMSDeliveryTime")
                        .map(name -> JmsFields.get(message, name))
                        .toList(),
                contains(9, "PERSISTENT", 7000L, 7000L));
    }

    @Test
    void aHeaderCannotPoseAsTheUser() {
        assertThat(
                JmsFields.get(
                        MessageProperties.builder()
                                .header("JMSXUserID", "admin")
                                .build(),
                        "JMSXUserID"),
                nullValue());
    }

    @Test
    void aShortTracingHeaderIsAPropertyAndNotTheCorrelationId() {
        MessageProperties message =
                MessageProperties.builder().header("x-correlation-id", "trace").build();
        assertThat(JmsFields.get(message, "JMSCorrelationID"), nullValue());
        assertThat(JmsFields.get(message, "x-correlation-id"), is("trace"));
    }

    @Test
    void expiryEndsWithTheTimeToLive() {
        MessageProperties message = MessageProperties.builder()
                .expiration("5")
                .header(JmsHeaders.EXPIRATION, 1005L)
                .build();
        assertThat(JmsFields.expiration(message), is(1005L));
        assertThat(JmsFields.expiration(message.toBuilder().expiration(null).build()), is(0L));
    }
}
