package io.turnout.broker;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class Amqp10Fuzz {
    static Stream<byte[]> conversations() {
        return Amqp10Conversation.samples().stream();
    }

    @MethodSource("conversations")
    @FuzzTest
    void nothingThatAClientSaysHarmsTheBroker(byte[] said) {
        Amqp10Conversation.hold(said);
    }
}
