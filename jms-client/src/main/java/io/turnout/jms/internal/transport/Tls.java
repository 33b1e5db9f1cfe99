package io.turnout.jms.internal.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.turnout.jms.internal.url.Option;
import io.turnout.jms.internal.url.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Turns a URL's TLS options into a context. */
final class Tls {
    private Tls() {}

    private interface StoreReader {
        void read(SslContextBuilder builder, File store, @Nullable String password)
                throws IOException, GeneralSecurityException;
    }

    static SslContext context(Options options) throws IOException {
        SslContextBuilder builder = SslContextBuilder.forClient()
                .sslProvider(SslProvider.JDK)
                .endpointIdentificationAlgorithm(options.flag(Option.VERIFY_HOST) ? "HTTPS" : null);
        load(builder, options, Option.TRUST_STORE, Option.TRUST_STORE_PASSWORD, Tls::trust);
        load(builder, options, Option.KEY_STORE, Option.KEY_STORE_PASSWORD, Tls::identify);
        return builder.build();
    }

    private static void load(
            SslContextBuilder builder, Options options, Option store, Option password, StoreReader reader)
            throws IOException {
        String path = options.text(store);
        if (path == null) {
            return;
        }
        try {
            reader.read(builder, new File(path), options.text(password));
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException("cannot read " + store.key() + " " + path + " as PEM or PKCS#12: " + e, e);
        }
    }

    private static void trust(SslContextBuilder builder, File store, @Nullable String password)
            throws IOException, GeneralSecurityException {
        if (isPem(store)) {
            builder.trustManager(store);
            return;
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(store, password == null ? null : password.toCharArray()));
        builder.trustManager(trust);
    }

    private static void identify(SslContextBuilder builder, File store, @Nullable String password)
            throws IOException, GeneralSecurityException {
        if (isPem(store)) {
            builder.keyManager(store, store, password);
            return;
        }
        char[] secret = password == null ? new char[0] : password.toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store, secret), secret);
        builder.keyManager(keys);
    }

    private static boolean isPem(File store) throws IOException {
        return Files.readString(store.toPath(), ISO_8859_1).contains("-----BEGIN ");
    }
}
