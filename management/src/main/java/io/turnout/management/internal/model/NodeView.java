package io.turnout.management.internal.model;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.management.internal.http.Json;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The broker as a whole, at one moment. */
public record NodeView(long usedBytes, long limitBytes, boolean lowOnMemory, boolean lowOnDisk) {
    public static final String NAME = "turnout";

    public static NodeView of(Core core) {
        MemoryBudget memory = core.kernel().memory();
        return new NodeView(memory.usedBytes(), memory.limitBytes(), memory.isExhausted(), memory.isLowOnDisk());
    }

    public static long uptimeMillis() {
        return ManagementFactory.getRuntimeMXBean().getUptime();
    }

    public List<String> alarms() {
        return Stream.of(lowOnMemory ? "memory" : null, lowOnDisk ? "disk" : null)
                .filter(Objects::nonNull)
                .toList();
    }

    public Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = Json.object("name", NAME, "type", "disc", "running", true);
        json.put("uptime", uptimeMillis());
        json.put("os_pid", Long.toString(ProcessHandle.current().pid()));
        json.put("processors", Runtime.getRuntime().availableProcessors());
        json.put("mem_used", usedBytes);
        json.put("mem_limit", limitBytes);
        json.put("mem_alarm", lowOnMemory);
        json.put("disk_free_alarm", lowOnDisk);
        return json;
    }
}
