/**
 * A message as the broker holds it. Immutable but for its holder count, so any thread may read one.
 */
@NullMarked
package io.turnout.broker.internal.core.message;

import org.jspecify.annotations.NullMarked;
