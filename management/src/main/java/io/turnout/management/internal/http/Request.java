package io.turnout.management.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.access.Names;
import io.turnout.broker.internal.core.access.Rights;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Declarations;
import io.turnout.broker.internal.core.session.Errand;
import io.turnout.broker.internal.core.session.Realm;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.broker.internal.security.Audit;
import io.turnout.broker.internal.server.Control;
import io.turnout.broker.internal.server.Port;
import io.turnout.cluster.internal.node.Leadership;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request whose route is known and whose caller has logged in. */
public final class Request {
    public static final int MAX_BODY_BYTES = 16 << 20;

    private final Call call;
    private final Map<String, String> path;
    private final Map<String, String> query = new HashMap<>();
    private final Caller caller;
    private final Site site;

    Request(Call call, Map<String, String> path, Caller caller, Site site) {
        this.call = call;
        this.path = path;
        this.caller = caller;
        this.site = site;
        for (String pair :
                Objects.requireNonNullElse(call.uri().getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            query.putIfAbsent(
                    URLDecoder.decode(parts[0], UTF_8), parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
        }
    }

    public Caller caller() {
        return caller;
    }

    public Control control() {
        return site.control();
    }

    public List<Port> ports() {
        return site.ports();
    }

    /** Null on a single broker. */
    public @Nullable Leadership cluster() {
        return site.cluster();
    }

    /** The node that got the request, if that is not the leader. */
    public @Nullable String via() {
        return call.via();
    }

    /** The decoded part of the path that the route calls {@code {name}}. */
    public String path(String name) {
        return Objects.requireNonNull(path.get(name), name);
    }

    public String vhost() {
        return path("vhost");
    }

    /** The vhost in the path, or else all that the caller may see. Core thread only. */
    public List<Realm> realms(Core core) {
        return path.containsKey("vhost") ? List.of(caller.visible(core, vhost())) : caller.visible(core);
    }

    public boolean has(String pathPart) {
        return path.containsKey(pathPart);
    }

    /** The part of the path, as the name of something that is to be made. */
    public String newName(String part) {
        String name = Declarations.withoutLineBreaks(path(part));
        Names.check(part, name);
        return name;
    }

    /** The exchange that the part of the path names, where {@code amq.default} is the nameless one. */
    public String exchange(String part) {
        return path(part).equals("amq.default") ? "" : path(part);
    }

    /** The vhost in the path, if the caller may see it. Core thread only. */
    public VirtualHost host(Core core) {
        return caller.visible(core, vhost()).host();
    }

    /** The caller as a client of the vhost in the path, with its permissions there. Core thread only. */
    public Client client(Core core) {
        Rights rights = caller.rights(core, vhost());
        return new Client(core.realm(vhost()), core.kernel(), rights, new Errand(caller.address()));
    }

    /** Null if the parameter is absent or empty. */
    public @Nullable String query(String name) {
        String value = query.get(name);
        return value == null || value.isEmpty() ? null : value;
    }

    public boolean flag(String name) {
        return "true".equals(query(name));
    }

    public long number(String name, long otherwise, long least, long most) {
        String text = query(name);
        if (text == null) {
            return otherwise;
        }
        if (!text.matches("[0-9]{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw HttpError.badRequest("'" + name + "' must be a whole number from " + least + " to " + most);
        }
        return Long.parseLong(text);
    }

    public @Nullable String header(String name) {
        return call.headers().getFirst(name);
    }

    /** The JSON object in the body, which is empty if there is no body. */
    public Table body() throws IOException {
        return Json.readObject(bytes(MAX_BODY_BYTES));
    }

    public byte[] bytes(int most) throws IOException {
        byte[] bytes = call.body().readNBytes(most + 1);
        if (bytes.length > most) {
            throw new HttpError(413, "too_large", "the body is over " + most + " bytes");
        }
        return bytes;
    }

    /** Writes the audit line of a change that has been made. Each {@code {}} stands for one of the names. */
    public void audit(String deed, Object... names) {
        Audit.change(caller.name(), caller.address(), deed, names);
    }
}
