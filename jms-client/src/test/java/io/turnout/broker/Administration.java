package io.turnout.broker;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.security.Accounts;
import java.util.function.BiConsumer;

/** Lets tests outside the broker's package change its users and vhosts. */
public final class Administration {
    private Administration() {}

    public static void change(Broker broker, BiConsumer<Core, Accounts> change) {
        broker.server().ask(core -> {
            change.accept(core, broker.server().accounts());
            return true;
        });
    }
}
