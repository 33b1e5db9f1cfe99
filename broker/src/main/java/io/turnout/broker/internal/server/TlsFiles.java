package io.turnout.broker.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.turnout.broker.TlsConfig;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.UnrecoverableKeyException;
import java.security.cert.CertificateException;
import java.security.cert.PKIXBuilderParameters;
import java.util.regex.Pattern;
import javax.net.ssl.CertPathTrustManagerParameters;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** What the TLS files held at one moment. Two readings are equal if no file changed between them. */
record TlsFiles(
        TlsConfig config,
        Source certificate,
        @Nullable Source key,
        @Nullable Source clientCa) {
    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN ");
    private static final Pattern END = Pattern.compile("-----END [A-Z0-9 ]+-----");

    /** One file, with a character for each of its bytes. */
    record Source(String setting, Path path, String content) {
        static Source read(String setting, Path path) throws IOException {
            byte[] bytes;
            try (InputStream in = new FileInputStream(path.toFile())) {
                bytes = in.readNBytes(MAX_BYTES + 1);
            } catch (IOException e) {
                throw new IOException("Cannot read " + setting + " " + e.getMessage(), e);
            }
            Source source = new Source(setting, path, new String(bytes, ISO_8859_1));
            source.require(bytes.length > 0, "it is empty");
            source.require(bytes.length <= MAX_BYTES, "it is larger than 4 MiB");
            source.require(source.count(BEGIN) == source.count(END), "it is cut short: a BEGIN line has no END line");
            return source;
        }

        boolean isPem() {
            return count(BEGIN) > 0;
        }

        InputStream open() {
            return new ByteArrayInputStream(content.getBytes(ISO_8859_1));
        }

        KeyStore pkcs12(@Nullable String password, String passwordSetting)
                throws IOException, GeneralSecurityException {
            KeyStore store = KeyStore.getInstance("PKCS12");
            try {
                store.load(open(), characters(password));
            } catch (IOException e) {
                boolean locked = e.getCause() instanceof UnrecoverableKeyException;
                throw unusable(
                        locked ? passwordSetting + " does not open it" : "it is neither PEM nor whole PKCS#12", e);
            }
            return store;
        }

        void require(boolean condition, String otherwise) throws IOException {
            if (!condition) {
                throw unusable(otherwise, null);
            }
        }

        IOException unusable(String why, @Nullable Throwable cause) {
            return new IOException("Cannot use " + this + ": " + why, cause);
        }

        private long count(Pattern pattern) {
            return pattern.matcher(content).results().count();
        }

        @Override
        public String toString() {
            return setting + " " + path;
        }
    }

    static TlsFiles read(TlsConfig config) throws IOException {
        Path key = config.key();
        Path clientCa = config.clientCa();
        return new TlsFiles(
                config,
                Source.read("tls-certificate", config.certificate()),
                key == null ? null : Source.read("tls-key", key),
                clientCa == null ? null : Source.read("tls-client-ca", clientCa));
    }

    /** A context that is known to complete a handshake. */
    SslContext context() throws IOException {
        SslContextBuilder builder = certificate.isPem() ? pemIdentity() : pkcs12Identity();
        if (clientCa != null) {
            trust(builder, clientCa);
        }
        SslContext context = builder.sslProvider(SslProvider.JDK).build();
        rehearse(context);
        return context;
    }

    private SslContextBuilder pemIdentity() throws IOException {
        Source secret = key == null ? certificate : key;
        certificate.require(certificate.content().contains("CERTIFICATE-----"), "it holds no certificate");
        secret.require(secret.content().contains("PRIVATE KEY-----"), "it holds no PEM private key; see tls-key");
        boolean encrypted = secret.content().contains("BEGIN ENCRYPTED PRIVATE KEY");
        secret.require(
                encrypted || secret.content().contains("BEGIN PRIVATE KEY"),
                "its key is not PKCS#8; convert it with: openssl pkcs8 -topk8 -nocrypt");
        try {
            return SslContextBuilder.forServer(
                    certificate.open(), secret.open(), encrypted ? config.keyPassword() : null);
        } catch (IllegalArgumentException e) {
            if (e.getCause() instanceof CertificateException) {
                throw certificate.unusable("a certificate in it is damaged", e);
            }
            if (encrypted && e.getCause() instanceof IOException) {
                throw secret.unusable(
                        "Java does not know its cipher; convert it with: openssl pkcs8 -topk8 -v2 aes256", e);
            }
            throw secret.unusable(encrypted ? "tls-key-password does not open it" : "its key is damaged", e);
        }
    }

    private SslContextBuilder pkcs12Identity() throws IOException {
        certificate.require(key == null, "it is not PEM, and only a PEM certificate goes with tls-key");
        try {
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(certificate.pkcs12(config.keyPassword(), "tls-key-password"), characters(config.keyPassword()));
            return SslContextBuilder.forServer(keys);
        } catch (GeneralSecurityException e) {
            throw certificate.unusable("its key cannot be read with tls-key-password", e);
        }
    }

    private void trust(SslContextBuilder builder, Source authorities) throws IOException {
        builder.clientAuth(config.clientCertificateRequired() ? ClientAuth.REQUIRE : ClientAuth.OPTIONAL);
        try {
            if (authorities.isPem()) {
                builder.trustManager(authorities.open());
                return;
            }
            KeyStore store = authorities.pkcs12(config.clientCaPassword(), "tls-client-ca-password");
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            // Unlike the store itself, these parameters refuse to trust no one.
            trust.init(new CertPathTrustManagerParameters(withoutRevocation(store)));
            builder.trustManager(trust);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw authorities.unusable("it is damaged, or marks no certificate as trusted; try PEM", e);
        }
    }

    private static PKIXBuilderParameters withoutRevocation(KeyStore store) throws GeneralSecurityException {
        PKIXBuilderParameters parameters = new PKIXBuilderParameters(store, null);
        parameters.setRevocationEnabled(false);
        return parameters;
    }

    /** Nothing short of a handshake shows, for every kind of key, that the key belongs to the certificate. */
    private void rehearse(SslContext context) throws IOException {
        EmbeddedChannel server = new EmbeddedChannel();
        EmbeddedChannel client = new EmbeddedChannel();
        SslHandler caller = SslContextBuilder.forClient()
                .sslProvider(SslProvider.JDK)
                .trustManager(InsecureTrustManagerFactory.INSTANCE)
                .endpointIdentificationAlgorithm(null)
                .build()
                .newHandler(client.alloc());
        try {
            server.pipeline().addLast(context.newHandler(server.alloc()));
            client.pipeline().addLast(caller);
            while (!caller.handshakeFuture().isDone()
                    && !client.outboundMessages().isEmpty()) {
                pass(client, server);
                pass(server, client);
            }
        } catch (DecoderException e) {
            String secret = key == null ? "it holds no private key that belongs" : key + " does not belong";
            throw certificate.unusable(secret + " to the certificate", e);
        } finally {
            server.finishAndReleaseAll();
            client.finishAndReleaseAll();
        }
    }

    private static void pass(EmbeddedChannel from, EmbeddedChannel to) {
        while (!from.outboundMessages().isEmpty()) {
            to.writeInbound(from.outboundMessages().remove());
        }
    }

    private static char[] characters(@Nullable String password) {
        return password == null ? new char[0] : password.toCharArray();
    }
}
