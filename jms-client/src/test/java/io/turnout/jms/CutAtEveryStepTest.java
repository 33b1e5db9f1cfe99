package io.turnout.jms;

import static io.turnout.jms.Background.failureOf;
import static io.turnout.jms.Texts.drain;
import static io.turnout.jms.Texts.next;
import static io.turnout.jms.Texts.nextText;
import static io.turnout.jms.Texts.send;
import static io.turnout.jms.Xids.newXid;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import io.turnout.jms.CuttingProxy.Cut;
import io.turnout.jms.CuttingProxy.Direction;
import io.turnout.jms.CuttingProxy.Step;
import jakarta.jms.CompletionListener;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.XASession;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each operation runs again and again, with its connection cut before, within and after each frame in each direction.
 * Every run must have its effect exactly once, and the runs together must show each way that the operation can end.
 */
class CutAtEveryStepTest {
    @RegisterExtension
    static final TestBroker broker = new TestBroker();

    private CuttingProxy proxy;
    private Step step;
    private Queue in;
    private Queue out;
    private boolean wasCut;

    /** Returns the endings of the runs that were cut. */
    private Set<String> atEveryStep(Callable<String> run) throws Exception {
        Set<String> endings = new TreeSet<>();
        for (Direction direction : Direction.values()) {
            for (Cut cut : Cut.values()) {
                int frame = 0;
                do {
                    step = new Step(direction, frame++, cut);
                    String ending = once(run);
                    if (wasCut) {
                        endings.add(ending);
                    }
                } while (wasCut);
            }
        }
        return endings;
    }

    private String once(Callable<String> run) throws Exception {
        proxy = broker.proxy();
        in = broker.newQueue();
        out = broker.newQueue();
        try {
            return run.call();
        } catch (Exception | AssertionError e) {
            throw new AssertionError("at " + step, e);
        } finally {
            broker.closeAll();
        }
    }

    /** Returns what the action throws, or null, once the session is connected again. */
    private Exception underTheCut(Session session, Background.Action action) throws JMSException {
        proxy.plan(step);
        Exception failure = failureOf(action);
        wasCut = proxy.endPlan();
        session.createTemporaryTopic();
        return failure;
    }

    private Session session(String options, int mode) throws JMSException {
        return broker.connectTo(proxy.url(options)).createSession(mode);
    }

    private static String nameOf(Exception failure) {
        return failure == null ? "returns" : failure.getClass().getSimpleName();
    }

    @Test
    void persistentSendsReturnAndArriveOnceInOrder() throws Exception {
        String twoFrames = "x".repeat(140_000);
        Set<String> endings = atEveryStep(() -> {
            Session session = session("", Session.AUTO_ACKNOWLEDGE);
            Exception failure = underTheCut(session, () -> send(session, out, twoFrames, "b"));
            assertThat(broker.drain(out).stream().map(String::length).toList(), contains(twoFrames.length(), 1));
            return nameOf(failure);
        });

        assertThat(endings, contains("returns"));
    }

    @Test
    void asynchronousSendsCompleteAndArriveOnceInOrder() throws Exception {
        Set<String> endings = atEveryStep(() -> {
            Session session = session("", Session.AUTO_ACKNOWLEDGE);
            List<Object> heard = new CopyOnWriteArrayList<>();
            CompletionListener listener = Background.recordingIn(heard);
            List<Message> messages = List.of(session.createTextMessage("a"), session.createTextMessage("b"));
            Exception failure = underTheCut(session, () -> {
                try (MessageProducer producer = session.createProducer(out)) {
                    for (Message message : messages) {
                        producer.send(message, listener);
                    }
                }
            });
            assertThat(heard, is(messages));
            assertThat(broker.drain(out), contains("a", "b"));
            return nameOf(failure);
        });

        assertThat(endings, contains("returns"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"syncAcks=false", "syncAcks=true"})
    void automaticAcknowledgementDeliversEachMessageOnce(String options) throws Exception {
        Set<String> endings = atEveryStep(() -> {
            broker.fill(in, "a", "b");
            Session session = session(options, Session.AUTO_ACKNOWLEDGE);
            MessageConsumer consumer = session.createConsumer(in);
            Exception failure = underTheCut(session, () -> {
                assertThat(List.of(nextText(consumer), nextText(consumer)), contains("a", "b"));
                session.createTemporaryTopic();
            });
            assertThat(drain(consumer), empty());
            session.close();
            assertThat(broker.drain(in), empty());
            return nameOf(failure);
        });

        assertThat(endings, contains("returns"));
    }

    @Test
    void anAcknowledgementTakesEffectOrSaysThatItMayNotHave() throws Exception {
        Set<String> endings = atEveryStep(() -> {
            broker.fill(in, "a", "b");
            Session session = session("", Session.CLIENT_ACKNOWLEDGE);
            MessageConsumer consumer = session.createConsumer(in);
            next(consumer);
            Message last = next(consumer);
            Exception failure = underTheCut(session, last::acknowledge);
            return (failure == null ? "returns" : ((JMSException) failure).getErrorCode()) + " " + drain(consumer);
        });

        // The reply and the cut behind it may reach the client in one read.
        endings.remove("returns []");
        assertThat(endings, contains("in-doubt []", "in-doubt [a#2, b#2]"));
    }

    @Test
    void aCommitTakesEffectWhollyOrThrowsThatItRolledBack() throws Exception {
        Set<String> endings = atEveryStep(() -> {
            broker.fill(in, "a");
            Session session = session("", Session.SESSION_TRANSACTED);
            MessageConsumer consumer = session.createConsumer(in);
            Exception failure = underTheCut(session, () -> {
                send(session, out, nextText(consumer), "b");
                session.commit();
            });
            return nameOf(failure) + " " + effects(session);
        });

        assertThat(endings, contains("TransactionRolledBackException undone", "returns done"));
    }

    @Test
    void aOnePhaseCommitIsAllOrNothing() throws Exception {
        Set<String> endings = xaAtEveryStep(true);

        assertThat(
                endings,
                hasItems(
                        "start XAER_RMFAIL undone",
                        "end XA_RBCOMMFAIL undone",
                        "commit XAER_RMFAIL undone",
                        "commit XAER_RMFAIL done"));
        endings.removeIf(ending -> ending.contains("XAER_RMFAIL") || ending.endsWith("XA_RBCOMMFAIL undone"));
        assertThat(endings, everyItem(is("returns done")));
    }

    @Test
    void aTwoPhaseCommitEndsAsItsManagerDecides() throws Exception {
        Set<String> endings = xaAtEveryStep(false);

        endings.removeAll(List.of("returns done", "prepare XA_RBCOMMFAIL undone"));
        assertThat(
                endings,
                containsInAnyOrder(
                        "start XAER_RMFAIL undone",
                        "end XA_RBCOMMFAIL undone",
                        "prepare XAER_RMFAIL undone",
                        "prepare XAER_RMFAIL recovered undone",
                        "commit XAER_RMFAIL recovered done",
                        "commit XAER_RMFAIL done"));
    }

    /** Afterwards it does as a manager would: commits what it had decided to commit, and rolls back the rest. */
    private Set<String> xaAtEveryStep(boolean onePhase) throws Exception {
        return atEveryStep(() -> {
            broker.fill(in, "a");
            XASession session = broker.xaSession(proxy.url(""));
            MessageConsumer consumer = session.createConsumer(in);
            XAResource resource = session.getXAResource();
            Xid xid = newXid();
            AtomicReference<String> call = new AtomicReference<>("start");
            Exception failure = underTheCut(session, () -> {
                resource.start(xid, TMNOFLAGS);
                send(session, out, nextText(consumer), "b");
                call.set("end");
                resource.end(xid, TMSUCCESS);
                if (!onePhase) {
                    call.set("prepare");
                    resource.prepare(xid);
                }
                call.set("commit");
                resource.commit(xid, onePhase);
            });
            String ending = failure == null ? "returns" : call + " " + codeOf((XAException) failure);
            for (Xid prepared : resource.recover(TMSTARTRSCAN)) {
                ending += " recovered";
                if (call.get().equals("commit")) {
                    resource.commit(prepared, false);
                } else {
                    resource.rollback(prepared);
                }
            }
            return ending + " " + effects(session);
        });
    }

    private static String codeOf(XAException failure) {
        return switch (failure.errorCode) {
            case XAER_RMFAIL -> "XAER_RMFAIL";
            case XA_RBCOMMFAIL -> "XA_RBCOMMFAIL";
            default -> throw new AssertionError("code " + failure.errorCode, failure);
        };
    }

    private String effects(Session session) throws JMSException {
        session.close();
        List<String> left = broker.drain(in);
        List<String> sent = broker.drain(out);
        assertThat(sent, is(left.isEmpty() ? List.of("a", "b") : List.of()));
        assertThat(left.size(), lessThanOrEqualTo(1));
        return left.isEmpty() ? "done" : "undone";
    }
}
