/**
 * The classic JMS interfaces, which check arguments and state and leave the work to the session package. They run on
 * the application's threads.
 */
@NullMarked
package io.turnout.jms.internal.classic;

import org.jspecify.annotations.NullMarked;
