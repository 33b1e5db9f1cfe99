/** A war for any server that binds jms/turnout, jms/orders, jms/news and jdbc/ledger. */
@NullMarked
package io.turnout.appservers.shop;

import org.jspecify.annotations.NullMarked;
