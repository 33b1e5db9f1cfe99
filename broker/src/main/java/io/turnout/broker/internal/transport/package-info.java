/**
 * The seam between a protocol and the bytes that carry it, whether a socket or an in-process pipe. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.transport;

import org.jspecify.annotations.NullMarked;
