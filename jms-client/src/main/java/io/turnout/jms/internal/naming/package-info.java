/**
 * The read-only JNDI context. Any thread may use it.
 */
@NullMarked
package io.turnout.jms.internal.naming;

import org.jspecify.annotations.NullMarked;
