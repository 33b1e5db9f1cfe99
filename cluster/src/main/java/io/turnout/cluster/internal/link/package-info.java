/** Byte streams between nodes, over the replication port and its TLS. gRPC's threads call their listeners. */
@NullMarked
package io.turnout.cluster.internal.link;

import org.jspecify.annotations.NullMarked;
