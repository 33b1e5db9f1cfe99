package io.turnout.broker;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import com.rabbitmq.client.Connection;
import io.turnout.broker.internal.core.access.UserLimits;
import io.turnout.broker.internal.core.access.VhostLimits;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QuotaTest {
    @RegisterExtension
    final TestBroker broker = new TestBroker();

    private final Tenant ann = new Tenant(broker);

    @BeforeEach
    void addAnn() throws IOException {
        broker.configure(config -> config.maxConnections(2).maxQueues(2).maxChannels(3));
        ann.add();
        ann.grantAll("/");
        ann.grantAll("other");
    }

    @Test
    void theBrokersConnectionLimitSpansVhosts() throws Exception {
        ann.connect("other");
        assertOneMoreConnection("max-connections (2) is reached");
    }

    @Test
    void aVhostLimitsItsOwnConnections() throws Exception {
        broker.onCore((core, accounts) -> accounts.putVhostLimits(new VhostLimits("/", 1, -1)));
        assertOneMoreConnection("refused for user 'ann': connection limit (1) is reached");
        assertThat(ann.connect("other").isOpen(), is(true));
    }

    @Test
    void aUserLimitsItsOwnConnections() throws Exception {
        broker.onCore((core, accounts) -> accounts.putUserLimits(new UserLimits("ann", 1, -1)));
        assertOneMoreConnection("user connection limit (1) is reached");
        assertThat(broker.channel().isOpen(), is(true));
    }

    @Test
    void aUsersChannelsAreCountedOverItsConnectionsAndGivenBack() throws Exception {
        broker.onCore((core, accounts) -> accounts.putUserLimits(new UserLimits("ann", -1, 2)));
        Connection first = ann.connect("/");
        Connection second = ann.connect("other");
        first.createChannel().close();
        first.createChannel();
        second.createChannel();
        assertThat(Tenant.refusalOf(second::createChannel), containsString("maximum allowed user limit of (2)"));
        assertThat(first.createChannel().isOpen(), is(true));
    }

    @Test
    void theBrokersChannelLimitIsNegotiated() throws Exception {
        assertThat(ann.connect("/").getChannelMax(), is(3));
    }

    @Test
    void queuesAreLimitedInAVhostAndInTheBrokerAcrossARestart() throws Exception {
        broker.onCore((core, accounts) -> accounts.putVhostLimits(new VhostLimits("other", -1, 1)));
        declare("other", "a");
        declare("/", "a");
        broker.restart();
        declare("other", "a");
        assertThat(
                Tenant.refusalOf(() -> declare("other", "b")),
                containsString("cannot declare queue 'b': queue limit in vhost 'other' (1) is reached"));
        assertThat(Tenant.refusalOf(() -> declare("/", "b")), containsString("max-queues (2) is reached"));
        broker.onCore((core, accounts) -> core.deleteVirtualHost("other"));
        declare("/", "b");
    }

    private void declare(String vhost, String queue) throws Exception {
        try (Connection connection = ann.connect(vhost)) {
            connection.createChannel().queueDeclare(queue, true, false, false, null);
        }
    }

    private void assertOneMoreConnection(String refusal) throws Exception {
        ann.connect("/").close();
        ann.connect("/");
        assertThat(Tenant.refusalOf(() -> ann.connect("/")), containsString(refusal));
    }
}
