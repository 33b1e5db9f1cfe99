package io.turnout.broker.internal.connection;

import java.security.SecureRandom;
import java.util.Base64;

/** Names that the broker gives, which no other client can guess. */
public final class RandomNames {
    private static final SecureRandom RANDOM = new SecureRandom();

    private RandomNames() {}

    public static String next(String prefix) {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return prefix + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
