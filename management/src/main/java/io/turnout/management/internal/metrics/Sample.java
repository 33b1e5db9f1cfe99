package io.turnout.management.internal.metrics;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.queue.Traffic;
import io.turnout.broker.internal.core.session.InDoubt;
import io.turnout.broker.internal.core.session.Realm;
import io.turnout.management.internal.model.NodeView;
import io.turnout.management.internal.model.QueueView;
import java.util.List;
import java.util.Map;

/** The whole broker at one moment. */
record Sample(NodeView node, List<Host> hosts) {
    /** One vhost. */
    record Host(
            String name,
            int connections,
            List<QueueView> queues,
            Map<Traffic.Event, Traffic.Reading> traffic,
            List<InDoubt> branches,
            long nowMillis) {
        List<InDoubt> prepared() {
            return branches.stream()
                    .filter(branch -> branch.state() == InDoubt.State.PREPARED)
                    .toList();
        }

        long oldestPreparedMillis() {
            return prepared().stream()
                    .mapToLong(InDoubt::preparedAtMillis)
                    .min()
                    .orElse(0);
        }
    }

    static Sample of(Core core) {
        return new Sample(
                NodeView.of(core),
                core.virtualHosts().stream()
                        .map(name -> of(core, core.realm(name)))
                        .toList());
    }

    private static Host of(Core core, Realm realm) {
        return new Host(
                realm.host().name(),
                realm.clients().count(),
                QueueView.allIn(core, List.of(realm)),
                realm.host().traffic().read(),
                realm.branches().inDoubt(),
                core.kernel().timers().now());
    }
}
