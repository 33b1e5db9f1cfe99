/**
 * Delivery to message-driven beans. The client's listener threads hand each message to the server's WorkManager, which
 * also runs the reconnecting.
 */
@NullMarked
package io.turnout.ra.internal.inbound;

import org.jspecify.annotations.NullMarked;
