/**
 * Users, their passwords and their permissions. The core thread owns the state, and a worker checks passwords.
 */
@NullMarked
package io.turnout.broker.internal.security;

import org.jspecify.annotations.NullMarked;
