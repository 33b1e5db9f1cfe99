package io.turnout.broker.internal.security;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Map;
import org.junit.jupiter.api.Test;

class PasswordHashTest {
    @Test
    void rabbitMqsHashesVerifyAndAreExportedUnchanged() {
        Map.of(
                        "sha256",
                        "kI3GCqG+cq65rBQ9tiUUCREygKhmilKrZEWKSz+H0FJ1fk4/",
                        "sha512",
                        "kI3GCsQumTxCJVLTejkIVfRZuZl3yfDkqms0Jb0+jaFpFJlTEHTb/NPoMa7RZHea1PGLSu+kWnrWrtxxy0HSg2V/daY=",
                        "md5",
                        "kI3GCjp/4GmDJUepnA1+aCzaba4=")
                .forEach((digest, encoded) -> {
                    PasswordHash hash = PasswordHash.parse("rabbit_password_hashing_" + digest, encoded);
                    assertThat(hash.matches("secret"), is(true));
                    assertThat(hash.matches("Secret"), is(false));
                    assertThat(hash.encoded(), is(encoded));
                });
    }

    @Test
    void aSlowHashVerifiesAfterExportAndImport() {
        PasswordHash hash = PasswordHash.of("gehéim");
        assertThat(PasswordHash.parse(hash.algorithm(), hash.encoded()).matches("gehéim"), is(true));
    }

    @Test
    void aMalformedHashIsRefused() {
        assertThrows(IllegalArgumentException.class, () -> PasswordHash.parse("crypt", "kI3GCjp/4GmDJUepnA1+aCzaba4="));
        assertThrows(IllegalArgumentException.class, () -> PasswordHash.parse("rabbit_password_hashing_md5", "AAAA"));
        assertThrows(IllegalArgumentException.class, () -> PasswordHash.parse("rabbit_password_hashing_md5", "?"));
    }
}
