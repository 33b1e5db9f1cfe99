package io.turnout.broker.internal.security;

import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.transport.Peer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks logins. Slow hashes run on a worker, one at a time, so that the core never waits. Every refused password costs
 * one, which keeps the time of a refusal from telling whether its user exists.
 */
public final class Authenticator {
    /** What became of a login. */
    public enum Verdict {
        ACCEPTED,
        REFUSED,
        /** Its address has failed too often. */
        THROTTLED,
        /** Too many passwords are waiting to be checked. */
        BUSY
    }

    public static final int MAX_WAITING = 64;

    private final Accounts accounts;
    private final Executor worker;
    private final Executor core;
    private final FailedLogins failures;
    private final PasswordHash decoy = PasswordHash.decoy();

    /** For a slow hash, a quick one of the password that matched it. It is only ever in memory. */
    private final Map<PasswordHash, PasswordHash> verified = new RecentMap<>(100_000);

    /** The first is with the worker. Logins with the same name and password share one check. */
    private final Map<Claim, List<Login>> waiting = new LinkedHashMap<>();

    public Authenticator(Accounts accounts, Kernel kernel, Executor worker, Executor core) {
        this.accounts = accounts;
        this.worker = worker;
        this.core = core;
        this.failures = new FailedLogins(kernel.limits().maxFailedLogins(), kernel.timers());
    }

    /** Call it on the core thread. The verdict comes there too, at once or later. */
    public void logIn(String user, String password, Peer peer, Consumer<Verdict> verdict) {
        PasswordHash hash = mayComeFrom(user, peer) ? accounts.passwordOf(user) : null;
        Claim claim = new Claim(user, password, hash);
        Login login = new Login(peer, verdict);
        boolean throttled = failures.isThrottled(peer);
        // One application with a stale password must not lock out the others on its machine.
        if (!(throttled && failures.hasFailedAs(peer, user)) && isKnownGood(claim)) {
            verdict.accept(Verdict.ACCEPTED);
        } else if (throttled) {
            refuse(claim, login, Verdict.THROTTLED);
        } else if (waiting.size() >= MAX_WAITING && !waiting.containsKey(claim)) {
            refuse(claim, login, Verdict.BUSY);
        } else {
            boolean idle = waiting.isEmpty();
            waiting.computeIfAbsent(claim, unused -> new ArrayList<>()).add(login);
            if (idle) {
                check(claim);
            }
        }
    }

    /** Logs in the user whom the peer's verified certificate names. */
    public Verdict logInByCertificate(Peer peer) {
        return logInAs(peer.certificateName(), peer);
    }

    /** Logs in a user for whom something other than a password has vouched. */
    public Verdict logInAs(@Nullable String user, Peer peer) {
        boolean known = user != null && mayComeFrom(user, peer) && accounts.findUser(user) != null;
        return known ? Verdict.ACCEPTED : Verdict.REFUSED;
    }

    private static boolean mayComeFrom(String user, Peer peer) {
        return peer.local() || !user.equals(Accounts.GUEST);
    }

    private boolean isKnownGood(Claim claim) {
        PasswordHash hash = claim.hash();
        PasswordHash quick = hash != null && hash.isSlow() ? verified.get(hash) : hash;
        return quick != null && quick.matches(claim.password());
    }

    private void check(Claim claim) {
        PasswordHash hash = claim.hash();
        PasswordHash slow = hash != null && hash.isSlow() ? hash : decoy;
        worker.execute(() -> {
            boolean matched = slow.matches(claim.password());
            core.execute(() -> conclude(claim, matched && slow.equals(accounts.passwordOf(claim.user()))));
        });
    }

    private void conclude(Claim claim, boolean accepted) {
        if (accepted && claim.hash() != null) {
            verified.put(claim.hash(), PasswordHash.quick(claim.password()));
        }
        List<Login> logins = waiting.getOrDefault(claim, List.of());
        waiting.remove(claim);
        for (Login login : logins) {
            if (accepted) {
                login.verdict().accept(Verdict.ACCEPTED);
            } else {
                refuse(claim, login, Verdict.REFUSED);
            }
        }
        dropThrottled();
        waiting.keySet().stream().findFirst().ifPresent(this::check);
    }

    /** Guesses that were sent together count against the limit just as those sent one by one. */
    private void dropThrottled() {
        waiting.forEach((claim, logins) -> {
            if (logins.stream().allMatch(login -> failures.isThrottled(login.peer()))) {
                logins.forEach(login -> refuse(claim, login, Verdict.THROTTLED));
                logins.clear();
            }
        });
        waiting.values().removeIf(List::isEmpty);
    }

    /** A busy broker has still tried the quick check, so only a login that had none to fail goes uncounted. */
    private void refuse(Claim claim, Login login, Verdict verdict) {
        PasswordHash hash = claim.hash();
        if (verdict != Verdict.BUSY || hash == null || !hash.isSlow() || verified.containsKey(hash)) {
            failures.add(login.peer(), hash == null ? null : claim.user());
        }
        login.verdict().accept(verdict);
    }

    private record Claim(
            String user, String password, @Nullable PasswordHash hash) {
        @Override
        public String toString() {
            return user;
        }
    }

    private record Login(Peer peer, Consumer<Verdict> verdict) {}
}
