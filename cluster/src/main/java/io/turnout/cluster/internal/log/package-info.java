/**
 * The cluster's log: Ratis, the leader's journal that writes to it, and the store that follows it. Ratis's own threads
 * apply entries, and one thread of the leader's proposes them.
 */
@NullMarked
package io.turnout.cluster.internal.log;

import org.jspecify.annotations.NullMarked;
