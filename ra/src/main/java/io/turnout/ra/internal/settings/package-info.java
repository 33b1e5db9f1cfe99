/** Makes sense of property values and JNDI names, on the server's deploying thread. */
@NullMarked
package io.turnout.ra.internal.settings;

import org.jspecify.annotations.NullMarked;
