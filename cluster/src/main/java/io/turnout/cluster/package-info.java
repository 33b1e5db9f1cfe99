/** One node of a cluster, as the turnout command runs it. Any thread may call. */
@NullMarked
package io.turnout.cluster;

import org.jspecify.annotations.NullMarked;
