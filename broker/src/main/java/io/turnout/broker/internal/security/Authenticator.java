package io.turnout.broker.internal.security;

import io.turnout.broker.internal.transport.Peer;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Checks logins, hashing on a worker so that the core never waits. */
public final class Authenticator {
    private final Accounts accounts;
    private final Executor worker;
    private final Executor core;

    public Authenticator(Accounts accounts, Executor worker, Executor core) {
        this.accounts = accounts;
        this.worker = worker;
        this.core = core;
    }

    /** The verdict comes later, on the core thread. */
    public void logIn(String user, String password, Peer peer, Consumer<Boolean> verdict) {
        PasswordHash hash = user.equals(Accounts.GUEST) && !peer.local() ? null : accounts.passwordOf(user);
        worker.execute(() -> {
            boolean accepted = hash != null && hash.matches(password);
            core.execute(() -> verdict.accept(accepted));
        });
    }
}
