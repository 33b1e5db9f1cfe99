/** Takes a client's socket to the leader, on this node or through a tunnel. It runs on the sockets' event loops. */
@NullMarked
package io.turnout.cluster.internal.front;

import org.jspecify.annotations.NullMarked;
