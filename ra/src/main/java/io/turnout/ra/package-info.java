/** The beans that an application server configures. Its threads call them. */
@NullMarked
package io.turnout.ra;

import org.jspecify.annotations.NullMarked;
