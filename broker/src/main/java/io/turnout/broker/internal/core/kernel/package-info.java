/**
 * What every part of the core shares: time, the log, the byte budget and work put off until later. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.core.kernel;

import org.jspecify.annotations.NullMarked;
