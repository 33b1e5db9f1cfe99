/**
 * How the JMS client finds a broker in its own JVM. These types use only the JDK and are never relocated, so the
 * drop-in jar can meet an unshaded broker. Any thread may call them.
 */
@NullMarked
package io.turnout.spi;

import org.jspecify.annotations.NullMarked;
