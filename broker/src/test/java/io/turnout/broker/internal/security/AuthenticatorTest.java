package io.turnout.broker.internal.security;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import io.turnout.broker.BrokerConfig;
import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.kernel.Agenda;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.routing.ExchangeTypes;
import io.turnout.broker.internal.security.Authenticator.Verdict;
import io.turnout.broker.internal.server.MemoryJournal;
import io.turnout.broker.internal.server.Server;
import io.turnout.broker.internal.transport.Peer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AuthenticatorTest {
    /** The password "secret" at one iteration. */
    private static final PasswordHash HASH = PasswordHash.parse(
            "turnout_password_hashing_pbkdf2_sha512",
            "AAAAAZCNxgqQjcYKkI3GCpCNxgo6z9xedDsnbN1Ud87X6tLUb366KjffE74E+X1SrRTCk78+wIfDpvwrjYFrN2pI66G1Yw5hlg/4rAJbI7vgnFXe");

    private static final Peer REMOTE = new Peer("192.0.2.1:1000", false, null);

    private final Journal journal = new MemoryJournal();
    private final Kernel kernel = new Kernel(
            Server.limitsOf(BrokerConfig.builder().maxFailedLogins(2).build()),
            new Timers(),
            new Agenda(),
            new Log(journal, 1),
            new MemoryBudget(1 << 20, journal));
    private final Accounts accounts = new Accounts(kernel.log());
    private final ArrayDeque<Runnable> hashing = new ArrayDeque<>();
    private final Authenticator authenticator = new Authenticator(accounts, kernel, hashing::add, Runnable::run);
    private final List<Verdict> verdicts = new ArrayList<>();

    @BeforeEach
    void addUsers() {
        new Core(kernel, accounts, ExchangeTypes.load()).addVirtualHost("/");
        accounts.addGuest();
        accounts.putUser(new User("ann", HASH, Set.of()));
        accounts.putUser(new User("bob", PasswordHash.quick("secret"), Set.of()));
    }

    @Test
    void tenThousandLoginsCostOneSlowHash() {
        int hashes = 0;
        for (int i = 1; i <= 10_000; i++) {
            logIn("ann", "secret");
            hashes += i % 5000 == 0 ? runHashes() : 0;
        }
        assertThat(hashes, is(1));
        assertThat(verdicts, hasSize(10_000));
        assertThat(verdicts, everyItem(is(Verdict.ACCEPTED)));
    }

    @Test
    void anUnknownUserAndAGuestFromAfarEachCostASlowHash() {
        logIn("nobody", "secret");
        logIn("guest", "guest");
        assertThat(runHashes(), is(2));
        assertThat(verdicts, contains(Verdict.REFUSED, Verdict.REFUSED));
    }

    @Test
    void aPasswordThatChangesDuringItsCheckIsRefused() {
        logIn("ann", "secret");
        accounts.putUser(new User("ann", null, Set.of()));
        runHashes();
        assertThat(verdicts, contains(Verdict.REFUSED));
    }

    @Test
    void anAddressThatKeepsFailingWaitsAMinuteWhileOthersGetIn() {
        List.of("a", "b", "c").forEach(guess -> logIn("ann", guess));
        assertThat(runHashes(), is(2));
        logIn("ann", "secret");
        assertThat(verdicts, contains(Verdict.REFUSED, Verdict.REFUSED, Verdict.THROTTLED, Verdict.THROTTLED));
        verdicts.clear();
        logIn("bob", "secret");
        authenticator.logIn("ann", "secret", new Peer("192.0.2.2:1000", false, null), verdicts::add);
        runHashes();
        authenticator.logIn("ann", "secret", new Peer("192.0.2.1:2000", false, null), verdicts::add);
        kernel.timers().setTime(60_000, 60_000);
        logIn("ann", "secret");
        assertThat(verdicts, contains(Verdict.ACCEPTED, Verdict.ACCEPTED, Verdict.THROTTLED, Verdict.ACCEPTED));
    }

    @Test
    void onlySoManyPasswordsWait() {
        for (int i = 0; i <= Authenticator.MAX_WAITING; i++) {
            logIn("ann", "guess" + i);
        }
        assertThat(verdicts, contains(Verdict.BUSY));
    }

    @Test
    void aCertificateLogsInTheUserThatItNames() {
        assertThat(byCertificate("ann"), is(Verdict.ACCEPTED));
        assertThat(byCertificate("nobody"), is(Verdict.REFUSED));
        assertThat(byCertificate("guest"), is(Verdict.REFUSED));
        assertThat(byCertificate(null), is(Verdict.REFUSED));
    }

    private Verdict byCertificate(String name) {
        return authenticator.logInByCertificate(new Peer(REMOTE.address(), false, name));
    }

    private void logIn(String user, String password) {
        authenticator.logIn(user, password, REMOTE, verdicts::add);
    }

    private int runHashes() {
        int count = 0;
        for (; !hashing.isEmpty(); count++) {
            hashing.remove().run();
        }
        return count;
    }
}
