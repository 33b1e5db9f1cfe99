package io.turnout.jms.internal.session;

import org.jspecify.annotations.Nullable;

/**
 * A queue on the broker that outlives a wire, so that acknowledgements for it are worth repeating.
 *
 * @param name null for a subscription's queue
 */
record Origin(long queueId, @Nullable String name) {}
