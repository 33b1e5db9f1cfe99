/**
 * The broker, for programs that embed it. Any thread may call it.
 */
@NullMarked
package io.turnout.broker;

import org.jspecify.annotations.NullMarked;
