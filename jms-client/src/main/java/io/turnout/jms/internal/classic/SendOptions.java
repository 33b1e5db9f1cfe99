package io.turnout.jms.internal.classic;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;

/** How a producer sends. A time to live that is not positive means no limit. */
public record SendOptions(
        int deliveryMode,
        int priority,
        long timeToLive,
        long deliveryDelay,
        boolean withoutId,
        boolean withoutTimestamp) {
    public static final SendOptions DEFAULTS = new SendOptions(
            Message.DEFAULT_DELIVERY_MODE,
            Message.DEFAULT_PRIORITY,
            Message.DEFAULT_TIME_TO_LIVE,
            Message.DEFAULT_DELIVERY_DELAY,
            false,
            false);
    private static final int HIGHEST_PRIORITY = 9;

    SendOptions with(int mode, int level, long millisToLive) throws JMSException {
        if (mode != DeliveryMode.PERSISTENT && mode != DeliveryMode.NON_PERSISTENT) {
            throw new JMSException("The delivery mode must be PERSISTENT or NON_PERSISTENT, not " + mode);
        }
        if (level < 0 || level > HIGHEST_PRIORITY) {
            throw new JMSException("The priority must be from 0 to 9, not " + level);
        }
        return new SendOptions(mode, level, millisToLive, deliveryDelay, withoutId, withoutTimestamp);
    }

    public SendOptions withDeliveryMode(int mode) throws JMSException {
        return with(mode, priority, timeToLive);
    }

    public SendOptions withPriority(int level) throws JMSException {
        return with(deliveryMode, level, timeToLive);
    }

    public SendOptions withTimeToLive(long millis) {
        return new SendOptions(deliveryMode, priority, millis, deliveryDelay, withoutId, withoutTimestamp);
    }

    public SendOptions withDeliveryDelay(long millis) throws JMSException {
        if (millis < 0) {
            throw new JMSException("The delivery delay cannot be negative: " + millis);
        }
        return new SendOptions(deliveryMode, priority, timeToLive, millis, withoutId, withoutTimestamp);
    }

    public SendOptions withMessageIdDisabled(boolean disabled) {
        return new SendOptions(deliveryMode, priority, timeToLive, deliveryDelay, disabled, withoutTimestamp);
    }

    public SendOptions withTimestampDisabled(boolean disabled) {
        return new SendOptions(deliveryMode, priority, timeToLive, deliveryDelay, withoutId, disabled);
    }
}
