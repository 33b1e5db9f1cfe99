/**
 * Broker URLs and their options, as immutable values that any thread may use, and what to write in place of
 * another provider's. No message from here shows a password.
 */
@NullMarked
package io.turnout.jms.internal.url;

import org.jspecify.annotations.NullMarked;
