package io.turnout.ra.internal.outbound;

import jakarta.resource.spi.ConnectionRequestInfo;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The login that an application gave. It is all that a request has, so the session mode never splits a pool. */
public record Credentials(String user, @Nullable String password) implements ConnectionRequestInfo, Serializable {
    @Override
    public String toString() {
        return "Credentials[" + user + "]";
    }
}
