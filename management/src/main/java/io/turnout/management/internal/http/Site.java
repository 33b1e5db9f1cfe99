package io.turnout.management.internal.http;

import io.turnout.broker.internal.server.Control;
import io.turnout.broker.internal.server.Port;
import io.turnout.cluster.internal.node.Leadership;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The broker that requests are answered from.
 *
 * @param cluster null for a single broker
 */
public record Site(
        Control control, List<Port> ports, @Nullable Leadership cluster) {}
