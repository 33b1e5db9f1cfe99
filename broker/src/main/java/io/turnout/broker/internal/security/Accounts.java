package io.turnout.broker.internal.security;

import io.turnout.broker.internal.core.access.Authorizer;
import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.Table;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The users. Each may do everything in every vhost. */
public final class Accounts implements Authorizer {
    /** The default user, whose password everyone knows and who may therefore connect from this machine only. */
    public static final String GUEST = "guest";

    private static final String USER = "user";

    private final Log log;
    private final Map<String, PasswordHash> users = new HashMap<>();

    public Accounts(Log log) {
        this.log = log;
    }

    public void addGuest() {
        // A password that is in the manual gains nothing from a slow hash.
        PasswordHash hash = PasswordHash.of(GUEST, 1);
        users.put(GUEST, hash);
        log.append(new LogRecord.Define(
                log.nextId(),
                USER,
                Map.of("name", GUEST, "iterations", hash.iterations(), "hash", hash.saltAndHash())));
    }

    /** Takes in a logged definition, and says whether it was one of this class's. */
    public boolean restore(LogRecord.Define definition) {
        if (!definition.kind().equals(USER)) {
            return false;
        }
        Table logged = new Table(definition.attributes());
        users.put(logged.text("name"), new PasswordHash((int) logged.number("iterations"), logged.text("hash")));
        return true;
    }

    @Nullable
    PasswordHash passwordOf(String user) {
        return users.get(user);
    }

    @Override
    public boolean mayEnter(String user, String vhost) {
        return users.containsKey(user);
    }

    @Override
    public boolean may(String user, String vhost, Permission permission, String resource) {
        return mayEnter(user, vhost);
    }

    @Override
    public boolean mayUseTopic(String user, String vhost, Permission permission, String exchange, String routingKey) {
        return mayEnter(user, vhost);
    }
}
