/** A war that no server may put to work. */
@NullMarked
package io.turnout.appservers.broken;

import org.jspecify.annotations.NullMarked;
