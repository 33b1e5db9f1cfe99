/**
 * The simplified JMS API, over the classic one. It runs on the application's threads.
 */
@NullMarked
package io.turnout.jms.internal.context;

import org.jspecify.annotations.NullMarked;
