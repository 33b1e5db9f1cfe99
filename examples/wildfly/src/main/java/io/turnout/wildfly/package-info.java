/**
 * Runs WildFly as a child process, from a source checkout. Runs on the caller's thread.
 */
@NullMarked
package io.turnout.wildfly;

import org.jspecify.annotations.NullMarked;
