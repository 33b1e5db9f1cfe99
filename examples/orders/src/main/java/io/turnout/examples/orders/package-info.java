/**
 * A web shop on Jakarta EE alone, with no Turnout class. Runs on the server's threads.
 */
@NullMarked
package io.turnout.examples.orders;

import org.jspecify.annotations.NullMarked;
