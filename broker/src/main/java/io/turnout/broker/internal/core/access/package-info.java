/**
 * The questions that the core asks about who may do what. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.core.access;

import org.jspecify.annotations.NullMarked;
