package io.turnout.broker.internal.security;

import io.turnout.broker.internal.connection.LogText;
import java.util.Arrays;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The audit log: one line for each administrative change and each refused login. */
public final class Audit {
    private static final Logger LOG = LoggerFactory.getLogger("io.turnout.audit");

    private Audit() {}

    /** Each {@code {}} in the deed stands for one of the names, which are quoted unless they are numbers. */
    public static void change(String user, String address, String deed, Object... names) {
        Object[] quoted = Stream.concat(Stream.of(user, address), Arrays.stream(names))
                .map(name -> name instanceof Number ? name : LogText.quoted(name.toString()))
                .toArray();
        LOG.info("User {} at {} " + deed, quoted);
    }

    public static void refusedLogin(String user, String address, String protocol, Authenticator.Verdict verdict) {
        refusedLogin(
                user,
                address,
                protocol,
                switch (verdict) {
                    case THROTTLED -> "the address has reached max-failed-logins";
                    case BUSY -> "too many passwords are waiting to be checked";
                    case REFUSED, ACCEPTED -> "wrong credentials, or guest from another machine";
                });
    }

    public static void refusedLogin(String user, String address, String protocol, String why) {
        LOG.warn("Refused the {} login of {} at {}: {}", protocol, LogText.quoted(user), LogText.quoted(address), why);
    }
}
