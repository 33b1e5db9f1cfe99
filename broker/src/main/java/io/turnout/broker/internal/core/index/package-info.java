/**
 * The postings of selector indexes, and their share of the byte budget. They are hints that the queues can rebuild,
 * and never the only copy of anything. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.core.index;

import org.jspecify.annotations.NullMarked;
