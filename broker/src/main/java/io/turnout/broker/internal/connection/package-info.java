/**
 * What a connection needs whichever protocol it speaks: heartbeats, and the holding back of publishers and consumers.
 * Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.connection;

import org.jspecify.annotations.NullMarked;
