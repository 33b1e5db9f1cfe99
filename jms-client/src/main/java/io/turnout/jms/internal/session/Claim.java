package io.turnout.jms.internal.session;

import io.turnout.internal.amqp.TagSet;
import io.turnout.jms.internal.wire.WireChannel;
import org.jspecify.annotations.Nullable;

/**
 * Deliveries taken from the ledger in order to be settled together.
 *
 * @param channel where the tags are valid; null if there are none
 * @param incomplete whether others were handed to the application on a wire since lost
 */
record Claim(@Nullable WireChannel channel, TagSet tags, boolean incomplete) {
    /** Encoded. The same numbers on a later channel would be other deliveries. */
    byte[] tagsOn(WireChannel via) {
        return via.equals(channel) ? tags.encode() : new byte[0];
    }

    boolean isLost() {
        return incomplete || (channel != null && !channel.isAlive());
    }
}
