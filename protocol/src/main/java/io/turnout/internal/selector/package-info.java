/**
 * The JMS message selector language: compiling, evaluating, and planning a selector into headers-exchange bindings. A
 * compiled selector is immutable, so any thread may use it.
 */
@NullMarked
package io.turnout.internal.selector;

import org.jspecify.annotations.NullMarked;
