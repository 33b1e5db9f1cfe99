package io.turnout.management.internal.model;

import io.turnout.broker.internal.core.operator.Sighting;
import io.turnout.broker.internal.core.queue.Gauges;
import io.turnout.broker.internal.core.queue.Standstill;
import io.turnout.broker.internal.core.queue.Standstill.Cause;
import io.turnout.broker.internal.core.queue.Standstill.Head;
import io.turnout.broker.internal.core.queue.Standstill.Verdict;
import io.turnout.internal.selector.Mismatch;
import io.turnout.internal.selector.Selector;
import io.turnout.management.internal.http.Json;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says in words why a queue's head is not moving. */
public record WhyJson(Standstill state, long nowMillis) {
    private static final int MAX_CONSUMERS = 100;
    private static final String PAUSED = "The queue is paused.";

    public Map<String, @Nullable Object> toJson() {
        Head head = state.head();
        List<Map<String, @Nullable Object>> consumers = head == null
                ? List.of()
                : state.verdicts().stream()
                        .sorted(Comparator.comparing(Verdict::cause))
                        .limit(MAX_CONSUMERS)
                        .map(verdict -> consumer(verdict, head))
                        .toList();
        Map<String, @Nullable Object> json = overall(head, consumers);
        json.put("head", head == null ? null : withoutPayload(head));
        json.put("consumers", consumers);
        return json;
    }

    /** The consumer that comes nearest to taking the head speaks for the queue. */
    private Map<String, @Nullable Object> overall(@Nullable Head head, List<Map<String, @Nullable Object>> consumers) {
        Gauges.Reading gauges = state.gauges();
        if (state.paused()) {
            return finding("paused", PAUSED);
        }
        if (head == null && gauges.scheduled() > 0) {
            return finding(
                    "delay",
                    "Nothing is due yet: " + count(gauges.scheduled(), "message is", "messages are")
                            + " delayed or backing off, the first for another "
                            + span(state.nextDueMillis() - nowMillis) + "." + outstanding());
        }
        if (head == null) {
            return finding("empty", "No message is ready." + outstanding());
        }
        if (consumers.isEmpty()) {
            return finding("no-consumer", "The queue has no consumer.");
        }
        Map<String, @Nullable Object> nearest = consumers.get(0);
        String cause = String.valueOf(nearest.get("cause"));
        String lead = switch (cause) {
            case "selector" -> "No consumer selects the head. ";
            case "no-credit" -> "No consumer that would take the head has room for it. ";
            default -> "";
        };
        return finding(cause, lead + nearest.get("reason") + (cause.equals("no-credit") ? outstanding() : ""));
    }

    private Map<String, @Nullable Object> consumer(Verdict verdict, Head head) {
        Map<String, @Nullable Object> json = Json.object(
                "consumer_tag",
                verdict.badge().tag(),
                "connection",
                verdict.badge().connection());
        json.putAll(state.paused() ? finding("paused", PAUSED) : finding(verdict, head));
        return json;
    }

    private static Map<String, @Nullable Object> finding(Verdict verdict, Head head) {
        String who = "Consumer " + Mismatch.show(verdict.badge().tag());
        String group = "The head is in the group " + Mismatch.show(head.group());
        Cause cause = verdict.cause();
        return switch (cause) {
            case READY -> finding("moving", who + " is about to get the head.");
            case GROUP_HELD ->
                finding("group", group + ", whose earlier message is backing off or in a prepared branch.");
            case GROUP_TAKEN -> finding("group", group + ", which another consumer has.");
            case CONGESTED -> finding("no-credit", who + " is not reading what it has been sent.");
            case NO_CREDIT ->
                finding(
                        "no-credit",
                        who + " has no credit, and "
                                + count(verdict.unsettled(), "unacknowledged message", "unacknowledged messages")
                                + ".");
            case SELECTOR -> finding("selector", who + failureOf(verdict.selector(), head));
            case DECLINED -> finding("selector", who + " has given the head back as undeliverable to it.");
            case STANDBY -> finding("standby", who + " waits while another has the queue to itself.");
        };
    }

    private static String failureOf(@Nullable Selector selector, Head head) {
        Mismatch mismatch = selector == null ? null : selector.whyNot(head.fields());
        return mismatch == null
                ? " does not select the head."
                : " wants " + mismatch.clause() + ", but " + mismatch.reason() + ".";
    }

    private String outstanding() {
        Gauges.Reading gauges = state.gauges();
        return gauges.unacknowledged() == 0
                ? ""
                : " Consumers and branches hold " + count(gauges.unacknowledged(), "message", "messages")
                        + ", the oldest for " + span(nowMillis - gauges.oldestUnacknowledgedMillis()) + ".";
    }

    private static Map<String, @Nullable Object> withoutPayload(Head head) {
        Map<String, @Nullable Object> json =
                MessageJson.of(new Sighting(head.message(), head.failures(), head.redelivered(), 0), 0, false);
        json.keySet().removeAll(List.of("payload", "payload_encoding", "payload_truncated"));
        return json;
    }

    private static Map<String, @Nullable Object> finding(String cause, String reason) {
        return Json.object("cause", cause, "reason", reason);
    }

    private static String count(long number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }

    private static String span(long millis) {
        Duration span = Duration.ofMillis(Math.max(millis, 0));
        if (span.toMinutes() < 2) {
            return span.toSeconds() + " s";
        }
        return span.toHours() < 2 ? span.toMinutes() + " min" : span.toHours() + " h";
    }
}
