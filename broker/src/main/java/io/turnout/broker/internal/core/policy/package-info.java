/** What a policy is, what it matches, and how it combines with arguments. Immutable values, for any thread. */
@NullMarked
package io.turnout.broker.internal.core.policy;

import org.jspecify.annotations.NullMarked;
