package io.turnout.broker.internal.server;

import io.turnout.broker.BrokerConfig;
import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.definitions.BadDefinitions;
import io.turnout.broker.internal.definitions.DefinitionsFile;
import io.turnout.broker.internal.security.Accounts;
import io.turnout.broker.internal.security.Grant;
import io.turnout.broker.internal.security.PasswordHash;
import io.turnout.broker.internal.security.User;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a broker its first vhost and user, and what a definitions file holds. */
final class Provisioning {
    private static final Logger LOG = LoggerFactory.getLogger(Provisioning.class);

    private final BrokerConfig config;
    private final Core core;
    private final Accounts accounts;
    private final Executor coreThread;
    private final CompletableFuture<?> stopped;

    Provisioning(BrokerConfig config, Core core, Accounts accounts, Executor coreThread, CompletableFuture<?> stopped) {
        this.config = config;
        this.core = core;
        this.accounts = accounts;
        this.coreThread = coreThread;
        this.stopped = stopped;
    }

    void provide() throws IOException {
        Path definitions = config.definitionsFile();
        if (definitions != null) {
            load(definitions).forEach(line -> LOG.warn("Skipped in {}, {}", definitions, line));
            return;
        }
        coreThread.execute(() -> {
            seedIfEmpty(core, accounts, true);
            warnOfIgnoredAdministrator();
        });
    }

    /** Returns what was skipped, once the rest is on the disk. */
    List<String> load(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return load(DefinitionsFile.read(in));
        } catch (FileNotFoundException e) {
            throw new IOException("Cannot read the definitions file " + e.getMessage(), e);
        } catch (BadDefinitions | Control.Stopped | IOException e) {
            throw new IOException("Cannot import " + file + ": " + e.getMessage(), e);
        }
    }

    List<String> load(DefinitionsFile definitions) {
        CompletableFuture<List<String>> done = new CompletableFuture<>();
        coreThread.execute(() -> load(definitions, done));
        try {
            CompletableFuture.anyOf(done, stopped).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        if (!done.isDone()) {
            throw new Control.Stopped();
        }
        return done.join();
    }

    /** A failure past the rehearsal is a fault of the core's, and stops the broker like any other. */
    private void load(DefinitionsFile definitions, CompletableFuture<List<String>> done) {
        boolean withGuest = !definitions.definesUsers();
        try {
            definitions.rehearse(
                    core, accounts, new MemoryJournal(), (standIn, users) -> seedIfEmpty(standIn, users, withGuest));
        } catch (RuntimeException e) {
            done.completeExceptionally(e);
            return;
        }
        Log log = core.kernel().log();
        List<String> skipped = new ArrayList<>();
        log.atomically(() -> {
            seedIfEmpty(core, accounts, withGuest);
            skipped.addAll(definitions.apply(core, accounts));
        });
        warnOfIgnoredAdministrator();
        core.kernel().afterSync(() -> done.complete(skipped));
    }

    private void warnOfIgnoredAdministrator() {
        String name = config.administrator();
        if (name != null && accounts.findUser(name) == null) {
            LOG.warn("admin-user is ignored, because the data folder is not new and has its own users");
        }
    }

    /** A broker that has users is not new, even with every vhost deleted: guest must not come back to it. */
    private void seedIfEmpty(Core core, Accounts accounts, boolean withGuest) {
        String name = config.administrator();
        if (core.hasVirtualHosts() || !accounts.users().isEmpty()) {
            return;
        }
        core.kernel().log().atomically(() -> {
            core.addVirtualHost("/");
            if (name != null) {
                PasswordHash password = PasswordHash.of(config.administratorPassword());
                accounts.putUser(new User(name, password, Set.of(User.ADMINISTRATOR)));
                accounts.putGrant(Grant.full(name, "/"));
            } else if (withGuest) {
                accounts.addGuest();
            }
        });
    }
}
