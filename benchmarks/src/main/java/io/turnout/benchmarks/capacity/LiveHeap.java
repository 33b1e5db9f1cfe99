package io.turnout.benchmarks.capacity;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The bytes of a JVM's reachable objects, by class. */
record LiveHeap(Map<String, Long> bytesByClass) {
    private static final Pattern ROW = Pattern.compile("(?m)^\\s*\\d+:\\s+\\d+\\s+(\\d+)\\s+(\\S+)");

    /** Reads the output of {@code jcmd GC.class_histogram}. */
    static LiveHeap parse(String histogram) throws IOException {
        Map<String, Long> rows = ROW.matcher(histogram)
                .results()
                .collect(Collectors.toMap(row -> row.group(2), row -> Long.valueOf(row.group(1)), Long::sum));
        if (rows.isEmpty()) {
            throw new IOException("jcmd gave no class histogram: " + histogram);
        }
        return new LiveHeap(rows);
    }

    long bytes() {
        return bytesByClass.values().stream().mapToLong(Long::longValue).sum();
    }

    double mebibytes() {
        return Report.mebibytes(bytes());
    }

    /** The classes that have gained the most bytes, with their gains. */
    List<Map.Entry<String, Long>> gainsSince(LiveHeap earlier, int most) {
        Map<String, Long> gains = new HashMap<>(bytesByClass);
        earlier.bytesByClass.forEach((type, bytes) -> gains.merge(type, -bytes, Long::sum));
        return gains.entrySet().stream()
                .filter(gain -> gain.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(most)
                .toList();
    }
}
