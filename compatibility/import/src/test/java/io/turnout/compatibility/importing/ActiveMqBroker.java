package io.turnout.compatibility.importing;

import org.apache.activemq.broker.BrokerService;

/** An ActiveMQ broker of whichever version is on the class path. The arguments are its URL and its data folder. */
final class ActiveMqBroker {
    static final String READY = "ActiveMQ is ready";

    private ActiveMqBroker() {}

    public static void main(String[] args) throws Exception {
        BrokerService broker = new BrokerService();
        broker.setUseJmx(false);
        broker.setSchedulerSupport(true);
        broker.setDataDirectory(args[1]);
        broker.addConnector(args[0]);
        broker.start();
        System.out.println(READY);
        broker.waitUntilStopped();
    }
}
