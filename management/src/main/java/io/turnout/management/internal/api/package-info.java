/**
 * The routes under {@code /api}, a class for each resource. They run on a request's thread, and hand the core what must
 * happen there.
 */
@NullMarked
package io.turnout.management.internal.api;

import org.jspecify.annotations.NullMarked;
