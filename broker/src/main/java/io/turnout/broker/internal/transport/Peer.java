package io.turnout.broker.internal.transport;

import org.jspecify.annotations.Nullable;

/**
 * Who is at the other end of a transport.
 *
 * @param local whether it is on this machine
 * @param certificateName the common name of its client certificate, if it showed one and that was verified
 */
public record Peer(String address, boolean local, @Nullable String certificateName) {}
