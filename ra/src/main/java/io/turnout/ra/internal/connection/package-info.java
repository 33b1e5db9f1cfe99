/** An adapter's real connections, which its pools and message-driven beans share. Any thread may call them. */
@NullMarked
package io.turnout.ra.internal.connection;

import org.jspecify.annotations.NullMarked;
