package io.turnout.broker.internal.connection;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.security.Authenticator;
import io.turnout.broker.internal.transport.InputBudget;
import io.turnout.broker.internal.transport.OutputBudget;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What every connection of one broker shares.
 *
 * @param anonymousUser whom an AMQP 1.0 client without credentials logs in as, if such a client is let in
 * @param cluster the ID of the cluster that this broker leads, if it does
 */
public record Services(
        Core core,
        Authenticator authenticator,
        @Nullable String anonymousUser,
        @Nullable UUID cluster,
        InputBudget input,
        OutputBudget output) {
    public Services(Core core, Authenticator authenticator, @Nullable String anonymousUser, @Nullable UUID cluster) {
        this(
                core,
                authenticator,
                anonymousUser,
                cluster,
                new InputBudget(core.kernel()),
                new OutputBudget(core.kernel()));
    }
}
