/**
 * A queue: its waiting entries in priority lanes, its consumers, and how the one is handed to the other. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.core.queue;

import org.jspecify.annotations.NullMarked;
