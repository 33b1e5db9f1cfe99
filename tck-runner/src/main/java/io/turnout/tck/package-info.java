/**
 * Runs the Jakarta Messaging TCK. The runner has one thread for each worker JVM; a worker has a broker of its own and
 * runs one test at a time on its main thread.
 */
@NullMarked
package io.turnout.tck;

import org.jspecify.annotations.NullMarked;
