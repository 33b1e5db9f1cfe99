package io.turnout.broker;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

class TranscriptTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    @TestFactory
    Stream<DynamicTest> theBrokerAnswersAsRabbitMqDid() throws IOException {
        return DynamicTest.stream(
                Transcript.all().stream(), Transcript::title, transcript -> transcript.replay(broker.port()));
    }
}
