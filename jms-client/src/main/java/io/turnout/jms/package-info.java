/**
 * The client's public API: connection factories and their JNDI support. Any thread may call them.
 */
@NullMarked
package io.turnout.jms;

import org.jspecify.annotations.NullMarked;
