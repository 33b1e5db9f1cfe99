package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.security.Authenticator;
import io.turnout.broker.internal.transport.InputBudget;
import io.turnout.broker.internal.transport.OutputBudget;

/** What every connection of one broker shares. */
public record Services(Core core, Authenticator authenticator, InputBudget input, OutputBudget output) {
    public Services(Core core, Authenticator authenticator) {
        this(core, authenticator, new InputBudget(core.kernel()), new OutputBudget(core.kernel()));
    }
}
