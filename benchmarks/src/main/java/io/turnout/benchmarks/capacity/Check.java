package io.turnout.benchmarks.capacity;

import java.util.List;

/** One capacity check. What goes missing or wrong is thrown, and what is measured is reported. */
interface Check {
    String describe();

    default List<String> brokerFlags() {
        return List.of("-Xmx512m");
    }

    void run(BrokerProcess broker, Report report) throws Exception;
}
