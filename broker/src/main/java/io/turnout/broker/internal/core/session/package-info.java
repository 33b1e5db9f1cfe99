/**
 * A client as the core sees it, whatever its protocol: what it publishes, what it has been sent and not yet settled, and
 * its transactions. Permissions on messages are checked here. Core thread only.
 */
@NullMarked
package io.turnout.broker.internal.core.session;

import org.jspecify.annotations.NullMarked;
