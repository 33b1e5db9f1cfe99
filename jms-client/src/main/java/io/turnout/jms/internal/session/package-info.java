/**
 * What a session does: sending, prefetching, dispatching and settling. The sending and receiving halves have a lock
 * each, shared by application threads, the listener pool, the event loop and the thread that reconnects.
 */
@NullMarked
package io.turnout.jms.internal.session;

import org.jspecify.annotations.NullMarked;
