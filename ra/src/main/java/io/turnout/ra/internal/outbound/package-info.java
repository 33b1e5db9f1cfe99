/** What a server pools, and lends to applications. It runs on their threads and the transaction manager's. */
@NullMarked
package io.turnout.ra.internal.outbound;

import org.jspecify.annotations.NullMarked;
