/**
 * What makes the core a running broker: its thread, its sockets and pipes, and its start and stop. Netty's event loops
 * and the callers of {@code Broker} run here, and hand everything else to the core thread.
 */
@NullMarked
package io.turnout.broker.internal.server;

import org.jspecify.annotations.NullMarked;
