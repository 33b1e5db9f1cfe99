package io.turnout.broker.internal.security;

import io.turnout.broker.internal.core.access.Authorizer;
import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.access.UserLimits;
import io.turnout.broker.internal.core.access.VhostLimits;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Log;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Users, permissions and limits. A change is logged, and holds at once for open connections too. Putting something for
 * a user or vhost that does not exist throws {@link IllegalArgumentException}; a delete says whether it found anything.
 */
public final class Accounts implements Authorizer {
    /** The default user, whose password everyone knows and who may therefore connect from this machine only. */
    public static final String GUEST = "guest";

    private final Log log;
    private final NamePatterns patterns = new NamePatterns();
    private final Register<String, User> users;
    private final Register<Seat, Grant> grants;
    private final Register<TopicSeat, TopicGrant> topicGrants;
    private final Register<String, VhostLimits> vhostLimits;
    private final Register<String, UserLimits> userLimits;
    private @Nullable Enforcer enforcer;

    public Accounts(Log log) {
        this.log = log;
        this.users = new Register<>(log, "user", User::name, User::attributes, User::restore);
        this.grants = new Register<>(
                log, "permission", grant -> new Seat(grant.user(), grant.vhost()), Grant::attributes, Grant::restore);
        this.topicGrants = new Register<>(
                log,
                "topic-permission",
                grant -> new TopicSeat(grant.user(), grant.vhost(), grant.exchange()),
                TopicGrant::attributes,
                TopicGrant::restore);
        this.vhostLimits = new Register<>(
                log,
                "vhost-limits",
                VhostLimits::vhost,
                most -> Map.of("vhost", most.vhost(), "connections", most.maxConnections(), "queues", most.maxQueues()),
                logged -> new VhostLimits(
                        logged.text("vhost"), (int) logged.number("connections"), (int) logged.number("queues")));
        this.userLimits = new Register<>(
                log,
                "user-limits",
                UserLimits::user,
                most -> Map.of(
                        "user", most.user(), "connections", most.maxConnections(), "channels", most.maxChannels()),
                logged -> new UserLimits(
                        logged.text("user"), (int) logged.number("connections"), (int) logged.number("channels")));
    }

    /** Takes in a logged definition, and says whether it was one of this class's. */
    public boolean restore(LogRecord.Define definition) {
        return Stream.of(users, grants, topicGrants, vhostLimits, userLimits)
                .anyMatch(register -> register.restore(definition));
    }

    /** Adds guest as an administrator with every permission in the vhost "/". */
    public void addGuest() {
        putUser(new User(GUEST, PasswordHash.quick(GUEST), Set.of(User.ADMINISTRATOR)));
        putGrant(Grant.full(GUEST, "/"));
    }

    public List<User> users() {
        return users.all();
    }

    public @Nullable User findUser(String name) {
        return users.find(name);
    }

    public void putUser(User user) {
        users.put(user);
    }

    /** Deletes the user with its permissions and limits, and closes its connections. */
    public boolean deleteUser(String name) {
        boolean found = users.find(name) != null;
        log.atomically(() -> {
            grants.removeIf(grant -> grant.user().equals(name));
            topicGrants.removeIf(grant -> grant.user().equals(name));
            userLimits.remove(name);
            users.remove(name);
        });
        enforcer().review(name);
        return found;
    }

    public List<Grant> grants() {
        return grants.all();
    }

    public void putGrant(Grant grant) {
        checkUser(grant.user());
        checkVirtualHost(grant.vhost());
        grants.put(grant);
        enforcer().review(grant.user());
    }

    public boolean deleteGrant(String user, String vhost) {
        boolean found = grants.remove(new Seat(user, vhost));
        enforcer().review(user);
        return found;
    }

    public List<TopicGrant> topicGrants() {
        return topicGrants.all();
    }

    public void putTopicGrant(TopicGrant grant) {
        checkUser(grant.user());
        checkVirtualHost(grant.vhost());
        topicGrants.put(grant);
        enforcer().review(grant.user());
    }

    public boolean deleteTopicGrant(String user, String vhost, String exchange) {
        boolean found = topicGrants.remove(new TopicSeat(user, vhost, exchange));
        enforcer().review(user);
        return found;
    }

    /** A lower limit refuses what comes next, and ends nothing. */
    public void putVhostLimits(VhostLimits limits) {
        checkVirtualHost(limits.vhost());
        vhostLimits.put(limits);
    }

    public void putUserLimits(UserLimits limits) {
        checkUser(limits.user());
        userLimits.put(limits);
    }

    @Override
    public VhostLimits vhostLimits(String vhost) {
        return Objects.requireNonNullElse(vhostLimits.find(vhost), VhostLimits.none(vhost));
    }

    @Override
    public UserLimits userLimits(String user) {
        return Objects.requireNonNullElse(userLimits.find(user), UserLimits.none(user));
    }

    @Override
    public void enforceThrough(Enforcer newEnforcer) {
        enforcer = newEnforcer;
    }

    @Override
    public boolean mayEnter(String user, String vhost) {
        return grants.find(new Seat(user, vhost)) != null;
    }

    @Override
    public boolean may(String user, String vhost, Permission permission, String resource) {
        Grant grant = grants.find(new Seat(user, vhost));
        return grant != null && patterns.matches(grant.pattern(permission), user, vhost, resource);
    }

    @Override
    public boolean mayUseTopic(String user, String vhost, Permission permission, String exchange, String routingKey) {
        return patterns.matches(topicPattern(user, vhost, permission, exchange), user, vhost, routingKey);
    }

    @Override
    public boolean readSameTopics(String user, String other, String vhost, String exchange) {
        return NamePatterns.expand(topicPattern(user, vhost, Permission.READ, exchange), user, vhost)
                .equals(NamePatterns.expand(topicPattern(other, vhost, Permission.READ, exchange), other, vhost));
    }

    @Override
    public boolean mayImpersonate(String user) {
        return hasTag(user, User.IMPERSONATOR);
    }

    private boolean hasTag(String user, String tag) {
        User found = users.find(user);
        return found != null && found.tags().contains(tag);
    }

    @Override
    public void forgetVirtualHost(String vhost) {
        grants.removeIf(grant -> grant.vhost().equals(vhost));
        topicGrants.removeIf(grant -> grant.vhost().equals(vhost));
        vhostLimits.remove(vhost);
    }

    @Nullable
    PasswordHash passwordOf(String user) {
        User found = users.find(user);
        return found == null ? null : found.password();
    }

    /** Topics are open until a topic permission says otherwise. */
    private String topicPattern(String user, String vhost, Permission permission, String exchange) {
        TopicGrant grant = topicGrants.find(new TopicSeat(user, vhost, exchange));
        if (grant == null) {
            return NamePatterns.ALL;
        }
        return permission == Permission.READ ? grant.read() : grant.write();
    }

    private void checkUser(String name) {
        if (users.find(name) == null) {
            throw new IllegalArgumentException("there is no user '" + name + "'; add it first");
        }
    }

    private void checkVirtualHost(String name) {
        if (!enforcer().hasVirtualHost(name)) {
            throw new IllegalArgumentException("there is no vhost '" + name + "'; add it first");
        }
    }

    private Enforcer enforcer() {
        return Objects.requireNonNull(enforcer, "the accounts have not been given to a core");
    }

    private record Seat(String user, String vhost) {}

    private record TopicSeat(String user, String vhost, String exchange) {}
}
