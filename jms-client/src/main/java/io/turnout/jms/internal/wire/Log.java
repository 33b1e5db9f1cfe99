package io.turnout.jms.internal.wire;

import java.lang.System.Logger;
import java.util.Locale;

/** The client's loggers. Each is looked up when there is something to say, since the first starts a logging system. */
public enum Log {
    CONNECTION,
    FAILOVER,
    LISTENER,
    SEND;

    public Logger logger() {
        return System.getLogger("io.turnout.jms." + name().toLowerCase(Locale.ROOT));
    }
}
