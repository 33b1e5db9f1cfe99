package io.turnout.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.amqp.AmqpRejectAndDontRequeueException;
import org.springframework.amqp.core.MessageListener;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.CorrelationData;
import org.springframework.amqp.rabbit.core.RabbitAdmin;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;

@Tag("interop")
class SpringAmqpIT {
    private static final long PATIENCE_MILLIS = 30_000;

    @RegisterExtension
    final Programs programs = new Programs();

    private CachingConnectionFactory factory;
    private RabbitTemplate template;
    private SimpleMessageListenerContainer container;

    @BeforeEach
    void serve(@TempDir Path data) throws IOException {
        factory = new CachingConnectionFactory("127.0.0.1", programs.serve(data).port());
        factory.setPublisherConfirmType(CachingConnectionFactory.ConfirmType.CORRELATED);
        factory.setPublisherReturns(true);
        template = new RabbitTemplate(factory);
        template.setReplyTimeout(PATIENCE_MILLIS);
        container = new SimpleMessageListenerContainer(factory);
        RabbitAdmin admin = new RabbitAdmin(factory);
        admin.declareQueue(QueueBuilder.durable("failed").build());
        admin.declareQueue(QueueBuilder.durable("work")
                .quorum()
                .deadLetterExchange("")
                .deadLetterRoutingKey("failed")
                .build());
    }

    @AfterEach
    void disconnect() {
        container.stop();
        template.stop();
        factory.destroy();
    }

    @Test
    void aTemplateGetsAListenersReplyByDirectReplyTo() {
        listen(request -> template.send("", request.getMessageProperties().getReplyTo(), request));

        assertThat(template.convertSendAndReceive("work", "echo"), is("echo"));
    }

    @Test
    void whatAListenerRejectsIsDeadLettered() {
        listen(request -> {
            throw new AmqpRejectAndDontRequeueException("this listener refuses everything");
        });

        template.convertAndSend("work", "poison");

        assertThat(template.receiveAndConvert("failed", PATIENCE_MILLIS), is("poison"));
    }

    @Test
    void anUnroutableMessageIsReturnedBeforeItIsConfirmed() throws Exception {
        CorrelationData outcome = new CorrelationData();
        template.setMandatory(true);

        template.convertAndSend("amq.direct", "nowhere", "lost", outcome);

        assertThat(outcome.getFuture().get().ack(), is(true));
        assertThat(outcome.getReturned().getReplyText(), is("NO_ROUTE"));
    }

    private void listen(MessageListener listener) {
        container.setQueueNames("work");
        container.setMessageListener(listener);
        container.start();
    }
}
