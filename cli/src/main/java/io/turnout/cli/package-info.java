/**
 * The {@code turnout} command and its subcommands. Runs on the main thread.
 */
@NullMarked
package io.turnout.cli;

import org.jspecify.annotations.NullMarked;
