package io.turnout.broker.internal.definitions;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.kernel.Agenda;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Limits;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.broker.internal.routing.ExchangeTypes;
import io.turnout.broker.internal.security.Accounts;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The content of a definitions file, on its way into a broker: it is read, then rehearsed, then applied. */
public final class DefinitionsFile {
    static final Set<String> SECTIONS = Set.of(
            "vhosts",
            "users",
            "permissions",
            "topic_permissions",
            "parameters",
            "policies",
            "exchanges",
            "queues",
            "bindings");

    static final Set<String> HOST_SECTIONS = Set.of("parameters", "policies", "exchanges", "queues", "bindings");

    private final Map<String, List<Item>> sections;
    private final Skipped skipped = new Skipped();
    private final AccountDefinitions accountDefinitions = new AccountDefinitions();
    private final Map<String, HostDefinitions> hosts = new LinkedHashMap<>();
    private final Map<String, Item> firstMentions = new LinkedHashMap<>();

    private DefinitionsFile(Map<String, List<Item>> sections) {
        this.sections = sections;
        each("users", accountDefinitions::addUser);
        each("permissions", accountDefinitions::addGrant);
        each("topic_permissions", accountDefinitions::addTopicGrant);
        each("parameters", this::addParameter);
        each("policies", item -> hostOf(item).addPolicy(item));
        each("exchanges", item -> hostOf(item).addExchange(item));
        each("queues", item -> hostOf(item).addQueue(item));
        each("bindings", item -> hostOf(item).addBinding(item));
        sections.forEach((section, items) -> {
            if (!SECTIONS.contains(section)) {
                items.forEach(item -> skipped.add(item, "'" + nameOf(item) + "', since '" + section + "' is not read"));
            }
        });
    }

    /** Hashes any plain passwords, so it is not for the core thread. Throws {@link BadDefinitions}. */
    public static DefinitionsFile read(InputStream in) throws IOException {
        return new DefinitionsFile(DefinitionsJson.read(in));
    }

    /** As {@link #read(InputStream)}, but takes only what a vhost holds, and takes all of that as this vhost's. */
    public static DefinitionsFile read(InputStream in, String vhost) throws IOException {
        Map<String, List<Item>> sections = DefinitionsJson.read(in);
        sections.keySet().retainAll(HOST_SECTIONS);
        sections.values()
                .forEach(items -> items.forEach(item -> item.table().fields().put("vhost", vhost)));
        return new DefinitionsFile(sections);
    }

    public boolean definesUsers() {
        return !sections.getOrDefault("users", List.of()).isEmpty();
    }

    /**
     * Runs the import on a stand-in for the broker, so that the code that would refuse something is the code that checks
     * it. It changes nothing real, and throws {@link BadDefinitions}.
     *
     * @param nowhere a journal that keeps nothing
     * @param seed whatever will be done to the real broker before {@link #apply}
     */
    public void rehearse(Core core, Accounts accounts, Journal nowhere, BiConsumer<Core, Accounts> seed) {
        Limits limits = core.kernel().limits();
        Log log = new Log(nowhere, 0);
        Accounts standInAccounts = new Accounts(log);
        Core standIn = new Core(
                new Kernel(limits, new Timers(), new Agenda(), log, new MemoryBudget(limits.memoryBytes(), nowhere)),
                standInAccounts,
                ExchangeTypes.load());
        core.virtualHosts().forEach(standIn::addVirtualHost);
        accounts.users().forEach(standInAccounts::putUser);
        seed.accept(standIn, standInAccounts);

        addVirtualHosts(standIn);
        firstMentions.forEach((vhost, item) -> item.check(() -> standIn.realm(vhost)));
        hosts.forEach((vhost, definitions) -> {
            VirtualHost real = core.hasVirtualHost(vhost) ? core.realm(vhost).host() : null;
            definitions.rehearse(standIn.realm(vhost).host(), real);
        });
        accountDefinitions.apply(standInAccounts);
    }

    /** Must follow {@link #rehearse} in the same turn. Returns a line for each thing that was skipped. */
    public List<String> apply(Core core, Accounts accounts) {
        core.kernel().log().atomically(() -> {
            addVirtualHosts(core);
            hosts.forEach(
                    (vhost, definitions) -> definitions.apply(core.realm(vhost).host()));
            accountDefinitions.apply(accounts);
        });
        return skipped.lines();
    }

    private void addVirtualHosts(Core core) {
        each("vhosts", item -> {
            core.addVirtualHost(item.name("name"));
            VirtualHost host = core.realm(item.name("name")).host();
            host.relabel(host.labels().with(item.table().table("metadata")).with(item.table()));
        });
    }

    private void addParameter(Item item) {
        String component = item.table().text("component");
        if (component.equals(AccountDefinitions.VHOST_LIMITS)) {
            accountDefinitions.addVhostLimits(item);
        } else {
            skipped.add(item, component + " '" + nameOf(item) + "'");
        }
    }

    private HostDefinitions hostOf(Item item) {
        firstMentions.putIfAbsent(item.vhost(), item);
        return hosts.computeIfAbsent(item.vhost(), vhost -> new HostDefinitions(skipped));
    }

    private void each(String section, Consumer<Item> work) {
        sections.getOrDefault(section, List.of()).forEach(item -> item.check(() -> work.accept(item)));
    }

    private static String nameOf(Item item) {
        return item.table().fields().get("name") instanceof String name ? name : "";
    }
}
