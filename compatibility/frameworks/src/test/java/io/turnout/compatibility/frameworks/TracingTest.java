package io.turnout.compatibility.frameworks;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import brave.Tracing;
import brave.propagation.B3Propagation;
import brave.propagation.Propagation;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler.FirstMatchingCompositeObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.brave.bridge.BraveCurrentTraceContext;
import io.micrometer.tracing.brave.bridge.BravePropagator;
import io.micrometer.tracing.brave.bridge.BraveTracer;
import io.micrometer.tracing.brave.bridge.W3CPropagation;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingReceiverTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingSenderTracingObservationHandler;
import org.junit.jupiter.api.Test;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.messaging.handler.annotation.SendTo;

/** Micrometer carries a trace in message properties, and silently drops it if the provider refuses their names. */
class TracingTest extends BrokerFixture {
    private final ObservationRegistry observations = ObservationRegistry.create();
    private final Heard traces = new Heard();
    private Tracer tracer;

    class TwoHops {
        @JmsListener(destination = "first")
        @SendTo("second")
        String first(String text) {
            traces.add(currentTrace());
            return text;
        }

        @JmsListener(destination = "second")
        void second(String text) {
            traces.add(currentTrace());
        }
    }

    @Test
    void aW3cTraceFollowsAMessageThroughTwoListeners() {
        trace(new W3CPropagation());

        followsTwoHops();
    }

    @Test
    void soDoesAB3TraceWhosePropertyNamesHaveHyphens() {
        trace(B3Propagation.FACTORY);

        followsTwoHops();
    }

    @Test
    void aSelectorFindsAMessageByItsTrace() {
        trace(B3Propagation.FACTORY);
        sendInNewTrace("other");
        String wanted = sendInNewTrace("wanted");

        Object found = template(factory(Pooling.NONE))
                .receiveSelectedAndConvert("first", "\"X-B3-TraceId\" = '" + wanted + "'");

        assertThat(found, is("wanted"));
    }

    private void followsTwoHops() {
        DefaultJmsListenerContainerFactory containers = containers(factory(Pooling.POOLED_JMS));
        containers.setObservationRegistry(observations);
        listen(new TwoHops(), containers);

        String trace = sendInNewTrace("a");

        assertThat(traces.atLeast(2), contains(trace, trace));
    }

    private String sendInNewTrace(String text) {
        JmsTemplate template = template(factory(Pooling.SPRING_CACHE));
        template.setObservationRegistry(observations);
        return Observation.createNotStarted("checkout", observations).observe(() -> {
            template.convertAndSend("first", text);
            return currentTrace();
        });
    }

    private String currentTrace() {
        return tracer.currentSpan().context().traceId();
    }

    private void trace(Propagation.Factory format) {
        Tracing brave = Tracing.newBuilder()
                .propagationFactory(format)
                .traceId128Bit(true)
                .build();
        closeLater(brave);
        tracer = new BraveTracer(brave.tracer(), new BraveCurrentTraceContext(brave.currentTraceContext()));
        BravePropagator propagator = new BravePropagator(brave);
        observations
                .observationConfig()
                .observationHandler(new FirstMatchingCompositeObservationHandler(
                        new PropagatingSenderTracingObservationHandler<>(tracer, propagator),
                        new PropagatingReceiverTracingObservationHandler<>(tracer, propagator),
                        new DefaultTracingObservationHandler(tracer)));
    }
}
