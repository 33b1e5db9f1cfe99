package io.turnout.cli.interop;

/** One client on one connection. Every call waits for the broker's answer. */
interface Peer {
    /**
     * Sends a persistent message and returns its ID, which a JMS client picks for itself.
     *
     * @param replyTo null, or a place at which this peer listens
     */
    String send(Place to, Note note, Place replyTo) throws Exception;

    default String send(Place to, Note note) throws Exception {
        return send(to, note, null);
    }

    /** Starts to consume. The selector may be null. */
    void listen(Place at, String selector) throws Exception;

    /** The next message, acknowledged. Throws if none comes. */
    Note receive(Place at) throws Exception;

    /** Sends to whatever reply address the last message received had. */
    void reply(Note note) throws Exception;

    /** Stops listening everywhere. */
    void reset() throws Exception;

    void disconnect() throws Exception;
}
