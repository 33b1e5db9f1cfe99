package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Beat;
import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/**
 * Keeps a broker's compaction at work. It sends 12.5 MiB a second, of which three quarters are consumed at once and
 * the rest stays, so that no part of the log dies by itself.
 */
final class Litter implements Workload {
    private static final String PASSING = "bench.passing";
    private static final String STAYING = "bench.staying";
    private static final int COMMITS_PER_SECOND = 50;
    private static final int PASSING_PER_COMMIT = 3;
    private static final Payload BULK = new Payload(64 << 10);

    @Override
    public void prepare(Load load) throws JMSException {
        Session receiving = load.session();
        load.count(receiving.createConsumer(receiving.createQueue(PASSING)), BULK);
        Session session = load.connect().createSession(Session.SESSION_TRANSACTED);
        MessageProducer passing = session.createProducer(session.createQueue(PASSING));
        MessageProducer staying = session.createProducer(session.createQueue(STAYING));
        Beat beat = new Beat(COMMITS_PER_SECOND, 0);
        load.repeat(() -> {
            beat.await();
            for (int i = 0; i < PASSING_PER_COMMIT; i++) {
                passing.send(BULK.newMessage(session));
            }
            staying.send(BULK.newMessage(session));
            session.commit();
            load.expect(PASSING_PER_COMMIT + 1);
        });
        load.finishByDraining(STAYING, BULK);
    }
}
