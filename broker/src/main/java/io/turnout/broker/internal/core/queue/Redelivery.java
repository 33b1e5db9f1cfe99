package io.turnout.broker.internal.core.queue;

/** When a message that failed is tried again, and when it is given up. */
final class Redelivery {
    private static final int IMMEDIATE_DELIVERIES = 4;
    private static final long FIRST_BACK_OFF_MILLIS = 1000;
    private static final int MAX_DOUBLINGS = 6;

    private Redelivery() {}

    static boolean isExhausted(int failures, Comeback comeback, QueueSettings settings, int defaultMaxDeliveries) {
        if (settings.deliveryLimit() != QueueSettings.UNSET) {
            return failures > settings.deliveryLimit();
        }
        return comeback == Comeback.FAILED && failures >= defaultMaxDeliveries;
    }

    static long backOffMillis(int failures) {
        if (failures < IMMEDIATE_DELIVERIES) {
            return 0;
        }
        return FIRST_BACK_OFF_MILLIS << Math.min(failures - IMMEDIATE_DELIVERIES, MAX_DOUBLINGS);
    }
}
