package io.turnout.management.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import io.turnout.broker.internal.security.Audit;
import io.turnout.broker.internal.security.Authenticator;
import io.turnout.broker.internal.security.User;
import io.turnout.broker.internal.server.Control;
import io.turnout.broker.internal.transport.Peer;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds out who is calling. There are no cookies or sessions: each request carries its login. */
final class Logins {
    private static final String BASIC = "Basic ";

    /** A page can point a name of its own at this machine, and a proxy's clients are not on it. */
    private static final Pattern OWN_HOST = Pattern.compile("(?i)(localhost|[0-9.]+|\\[[0-9a-f:.]+])(:[0-9]+)?");

    private Logins() {}

    static Caller logIn(Call call, Control control) {
        Headers headers = call.headers();
        refuseOtherSites(headers);
        String[] login = decode(headers.getFirst("Authorization"));
        InetSocketAddress remote = call.remote();
        String address = remote.getAddress().getHostAddress() + ":" + remote.getPort();
        boolean local = remote.getAddress().isLoopbackAddress()
                && OWN_HOST.matcher(Objects.requireNonNullElse(headers.getFirst("Host"), "localhost"))
                        .matches();
        Authenticator.Verdict verdict = control.logIn(login[0], login[1], new Peer(address, local, null));
        if (verdict == Authenticator.Verdict.BUSY) {
            throw new HttpError(503, "busy", "too many passwords are waiting to be checked; try again");
        }
        if (verdict != Authenticator.Verdict.ACCEPTED) {
            Audit.refusedLogin(login[0], address, "HTTP", verdict);
            throw HttpError.notAuthorised(
                    verdict == Authenticator.Verdict.THROTTLED
                            ? "too many failed logins from this address"
                            : "Login failed");
        }
        Set<String> tags = control.read(core -> {
            User user = control.accounts().findUser(login[0]);
            return user == null ? Set.of() : user.tags();
        });
        if (!Tag.MANAGEMENT.isAmong(tags)) {
            Audit.refusedLogin(login[0], address, "HTTP", "no management tag");
            throw HttpError.notAuthorised("Not management user");
        }
        return new Caller(login[0], tags, address, control.accounts());
    }

    /** A browser that remembers a login adds it to any page's request. */
    private static void refuseOtherSites(Headers headers) {
        String site = headers.getFirst("Sec-Fetch-Site");
        String origin = headers.getFirst("Origin");
        boolean own = site != null
                ? site.equals("same-origin") || site.equals("none")
                : origin == null || origin.replaceFirst("^https?://", "").equalsIgnoreCase(headers.getFirst("Host"));
        if (!own) {
            throw new HttpError(403, "forbidden", "requests from other sites' pages are refused");
        }
    }

    private static String[] decode(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            throw HttpError.notAuthorised("log in with HTTP basic authentication");
        }
        String[] login = new String(
                        Base64.getDecoder()
                                .decode(authorization.substring(BASIC.length()).strip()),
                        UTF_8)
                .split(":", 2);
        return login.length == 2 ? login : new String[] {login[0], ""};
    }
}
