package io.turnout.ra.internal.inbound;

import io.turnout.ra.internal.connection.SharedConnection;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.XAConnection;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one bean's sessions consuming, through outages, until it is stopped. */
final class Activation {
    private static final Logger LOG = System.getLogger("io.turnout.ra");
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 5000;

    final Intake intake;
    final SharedConnection shared;
    private final Bean bean;
    private final Scheduler scheduler;
    private final Runnable onTrouble = this::checkSoon;
    private final List<Courier> couriers = new ArrayList<>();
    private @Nullable XAConnection connection;
    private @Nullable String lastComplaint;
    private long pauseMillis = FIRST_PAUSE_MILLIS;
    private boolean retrying;

    Activation(Bean bean, Intake intake, SharedConnection shared, Scheduler scheduler) {
        this.bean = bean;
        this.intake = intake;
        this.shared = shared;
        this.scheduler = scheduler;
    }

    /** Throws what the broker refuses. A broker that is out of reach is waited for in the background. */
    synchronized void start() throws JMSException {
        shared.watch(onTrouble);
        try {
            connect();
        } catch (JMSSecurityException | InvalidClientIDException e) {
            throw e;
        } catch (JMSException e) {
            if (connection != null && SharedConnection.isAlive(connection)) {
                throw e;
            }
            retryAfter(e);
        }
    }

    private void connect() throws JMSException {
        connection = shared.get();
        List<Courier> fresh = new ArrayList<>();
        try {
            while (couriers.size() + fresh.size() < intake.sessions()) {
                fresh.add(Courier.open(bean, intake, connection, shared));
            }
        } catch (JMSException | RuntimeException e) {
            close(fresh);
            throw e;
        }
        couriers.addAll(fresh);
        for (Courier courier : fresh) {
            courier.listen();
        }
    }

    /** The idle ones go first, or each would hide a message for as long as a delivery runs. */
    private static void close(List<Courier> leaving) {
        leaving.forEach(Courier::stopListening);
        leaving.removeIf(Courier::closeIfIdle);
        leaving.forEach(Courier::close);
        leaving.clear();
    }

    private void checkSoon() {
        checkIn(0);
    }

    private void checkIn(long delayMillis) {
        scheduler.schedule(() -> check(delayMillis > 0), delayMillis);
    }

    /**
     * The trouble may be another bean's, or old news. A broken session keeps its place until its delivery has ended, so
     * that the bean never has more deliveries than it asked for.
     */
    private synchronized void check(boolean isRetry) {
        if (bean.isRetired() || retrying != isRetry) {
            return;
        }
        try {
            couriers.removeIf(courier -> !courier.isWell() && courier.closeIfIdle());
            if (couriers.size() < intake.sessions()) {
                connect();
                LOG.log(Level.INFO, () -> bean + " is consuming from " + intake.destination() + " again");
            }
            lastComplaint = null;
            pauseMillis = FIRST_PAUSE_MILLIS;
            retrying = !couriers.stream().allMatch(Courier::isWell);
            if (retrying) {
                checkIn(pauseMillis);
            }
        } catch (JMSException | RuntimeException e) {
            retryAfter(e);
        }
    }

    private void retryAfter(Exception failure) {
        String complaint =
                bean + " cannot consume from " + intake.destination() + ", and keeps trying: " + failure.getMessage();
        LOG.log(complaint.equals(lastComplaint) ? Level.DEBUG : Level.WARNING, () -> complaint);
        lastComplaint = complaint;
        retrying = true;
        checkIn(pauseMillis);
        pauseMillis = Math.min(pauseMillis * 2, LONGEST_PAUSE_MILLIS);
    }

    /** Waits for the running deliveries, unless one of them is the caller and would wait for itself. */
    void stop(Runnable afterwards) {
        bean.retire();
        shared.unwatch(onTrouble);
        List<Courier> leaving;
        synchronized (this) {
            leaving = new ArrayList<>(couriers);
            couriers.clear();
        }
        Runnable finish = () -> {
            close(leaving);
            afterwards.run();
        };
        if (bean.isOnThisThread()) {
            leaving.forEach(Courier::stopListening);
            scheduler.schedule(finish, 0);
        } else {
            finish.run();
        }
    }
}
