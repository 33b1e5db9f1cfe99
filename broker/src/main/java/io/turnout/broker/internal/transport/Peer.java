package io.turnout.broker.internal.transport;

/**
 * Who is at the other end of a transport.
 *
 * @param local whether it is on this machine
 */
public record Peer(String address, boolean local) {}
