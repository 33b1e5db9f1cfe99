package io.turnout.management.internal.http;

import com.sun.net.httpserver.Headers;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A request as its client made it, to this node or to another.
 *
 * @param via the node that forwarded it, if one did
 * @param onLogin runs once the caller is known, and before the body is read
 */
public record Call(
        String method,
        URI uri,
        Headers headers,
        InetSocketAddress remote,
        InputStream body,
        @Nullable String via,
        Step onLogin) {
    /** Something that may have to reach the forwarding node. */
    public interface Step {
        void run() throws IOException;
    }
}
