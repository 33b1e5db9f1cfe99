package io.turnout.broker.internal.core.queue;

import org.jspecify.annotations.Nullable;

/**
 * When a message that failed is tried again, and when it is given up.
 *
 * @param limit how many redeliveries there may be, or {@link QueueSettings#UNSET} for the broker's default
 * @param firstWaited the failure after which the first wait comes
 */
public record Redelivery(long limit, int firstWaited, long delayMillis, double multiplier, long maxDelayMillis) {
    private static final int IMMEDIATE_DELIVERIES = 4;
    private static final long DEFAULT_DELAY_MILLIS = 1000;
    private static final double DEFAULT_MULTIPLIER = 2;
    private static final long DEFAULT_MAX_DELAY_MILLIS = 64_000;

    /** A queue that gives its own delay waits from the first failure on, and as long each time unless it says more. */
    static Redelivery of(long limit, long delayMillis, @Nullable Double multiplier, long maxDelayMillis) {
        if (delayMillis == QueueSettings.UNSET) {
            return new Redelivery(
                    limit,
                    IMMEDIATE_DELIVERIES,
                    DEFAULT_DELAY_MILLIS,
                    multiplier == null ? DEFAULT_MULTIPLIER : multiplier,
                    maxDelayMillis == QueueSettings.UNSET ? DEFAULT_MAX_DELAY_MILLIS : maxDelayMillis);
        }
        return new Redelivery(
                limit,
                1,
                delayMillis,
                multiplier == null ? 1 : multiplier,
                Math.min(maxDelayMillis, QueueArguments.MAX_TTL_MILLIS));
    }

    boolean isExhausted(int failures, Comeback comeback, int defaultMaxDeliveries) {
        if (limit != QueueSettings.UNSET) {
            return failures > limit;
        }
        return comeback == Comeback.FAILED && failures >= defaultMaxDeliveries;
    }

    long waitMillis(int failures) {
        if (failures < firstWaited || delayMillis == 0) {
            return 0;
        }
        return (long) Math.min(delayMillis * Math.pow(multiplier, failures - firstWaited), (double) maxDelayMillis);
    }
}
