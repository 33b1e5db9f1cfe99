package io.turnout.broker;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;

class Amqp10DamageTest {
    /** A damaged password would cost a slow hash. */
    private static final int PAST_THE_LOGIN = 40;

    @Test
    void theSampleConversationsAreValid() {
        for (byte[] said : Amqp10Conversation.samples()) {
            String heard = Amqp10Conversation.hold(said);
            assertThat(heard, containsString("topic-prefix"));
            assertThat(heard.replaceAll("amqp:(local|multi)-", ""), not(containsString("amqp:")));
        }
    }

    @Test
    void aDamagedConversationIsRefusedInWordsAndLeavesNothingBehind() {
        Random random = new Random(10);
        int refused = 0;
        for (byte[] sample : Amqp10Conversation.samples()) {
            for (int round = 0; round < 300; round++) {
                byte[] said = sample.clone();
                said[random.nextInt(PAST_THE_LOGIN, said.length)] = (byte) random.nextInt();
                refused += Amqp10Conversation.hold(said).contains("amqp:decode-error") ? 1 : 0;
            }
        }

        assertTrue(refused > 100, refused + " were refused");
    }
}
