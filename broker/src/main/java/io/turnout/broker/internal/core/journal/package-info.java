/**
 * What the core asks of durable storage: the records that it logs, and how it gets them back. The core thread makes
 * every call, and every answer comes back on it.
 */
@NullMarked
package io.turnout.broker.internal.core.journal;

import org.jspecify.annotations.NullMarked;
