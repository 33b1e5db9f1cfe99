/**
 * Every access to the data folder, behind an interface that a simulation can replace. Any thread may use a disk, and an
 * open file belongs to one thread at a time.
 */
@NullMarked
package io.turnout.broker.internal.store.disk;

import org.jspecify.annotations.NullMarked;
