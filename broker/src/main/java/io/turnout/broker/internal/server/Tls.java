package io.turnout.broker.internal.server;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.turnout.broker.TlsConfig;
import java.io.IOException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The TLS of new connections, kept in step with its files. Its thread also does the handshakes' slow arithmetic. */
public final class Tls {
    private static final Logger LOG = LoggerFactory.getLogger(Tls.class);

    /** File events miss swapped links and network mounts, which is how secrets arrive, so the files are polled. */
    private static final long POLL_MILLIS = 1000;

    private final ScheduledExecutorService worker =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("turnout-tls", true));
    private final Future<?> polling;
    private volatile SslContext context;
    private TlsFiles loaded;
    private @Nullable String complaint;

    public Tls(TlsConfig config) throws IOException {
        loaded = TlsFiles.read(config);
        context = loaded.context();
        polling = worker.scheduleWithFixedDelay(this::reload, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    SslHandler newHandler(ByteBufAllocator allocator) {
        SslHandler handler = context.newHandler(allocator, worker);
        // Greeting's deadline covers the TLS handshake too.
        handler.setHandshakeTimeoutMillis(0);
        return handler;
    }

    /** For a server that is not Netty's. */
    public SSLEngine newEngine() {
        return context.newEngine(ByteBufAllocator.DEFAULT);
    }

    public void stop() {
        polling.cancel(false);
        worker.shutdown();
    }

    /** Null unless the client showed a certificate, and that has exactly one common name. */
    static @Nullable String commonName(SslHandler handler) {
        try {
            X509Certificate own =
                    (X509Certificate) handler.engine().getSession().getPeerCertificates()[0];
            List<Rdn> names = new LdapName(own.getSubjectX500Principal().getName())
                    .getRdns().stream()
                            .filter(part -> part.getType().equalsIgnoreCase("CN"))
                            .toList();
            return names.size() == 1 && names.get(0).getValue() instanceof String name ? name : null;
        } catch (SSLPeerUnverifiedException | InvalidNameException nameless) {
            return null;
        }
    }

    private void reload() {
        try {
            TlsFiles files = TlsFiles.read(loaded.config());
            if (!files.equals(loaded)) {
                context = files.context();
                loaded = files;
                LOG.info("Reloaded the TLS files; new connections use {}", files.certificate());
            }
            complaint = null;
        } catch (IOException | RuntimeException e) {
            String why = String.valueOf(e.getMessage());
            if (!why.equals(complaint)) {
                LOG.warn("Keeping the TLS certificate in use. {}", why);
            }
            complaint = why;
        }
    }
}
