/** A war that defines its own factory and queue with annotations. */
@NullMarked
package io.turnout.appservers.defined;

import org.jspecify.annotations.NullMarked;
