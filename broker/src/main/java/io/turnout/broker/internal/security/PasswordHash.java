package io.turnout.broker.internal.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * A salted PBKDF2 hash.
 *
 * @param saltAndHash both together, in base64
 */
public record PasswordHash(int iterations, String saltAndHash) {
    private static final int SALT_BYTES = 16;
    private static final int HASH_BITS = 256;
    private static final SecureRandom RANDOM = new SecureRandom();

    public static PasswordHash of(String password, int iterations) {
        byte[] salt = new byte[SALT_BYTES];
        RANDOM.nextBytes(salt);
        return new PasswordHash(iterations, derive(password, salt, iterations));
    }

    public boolean matches(String password) {
        byte[] salt = Arrays.copyOf(Base64.getDecoder().decode(saltAndHash), SALT_BYTES);
        return MessageDigest.isEqual(derive(password, salt, iterations).getBytes(UTF_8), saltAndHash.getBytes(UTF_8));
    }

    private static String derive(String password, byte[] salt, int iterations) {
        try {
            byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, iterations, HASH_BITS))
                    .getEncoded();
            byte[] both = Arrays.copyOf(salt, SALT_BYTES + hash.length);
            System.arraycopy(hash, 0, both, SALT_BYTES, hash.length);
            return Base64.getEncoder().encodeToString(both);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK lacks PBKDF2", e);
        }
    }
}
