/**
 * The log as bytes: segment files, the checked batches in them, and finding where they end. It knows nothing of what a
 * batch holds. The thread that opens the store scans the log, and the writer appends to it.
 */
@NullMarked
package io.turnout.broker.internal.store.log;

import org.jspecify.annotations.NullMarked;
