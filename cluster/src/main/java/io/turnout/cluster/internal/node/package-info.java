/** A node's life: joining, following, leading and leaving. One supervising thread makes its decisions. */
@NullMarked
package io.turnout.cluster.internal.node;

import org.jspecify.annotations.NullMarked;
