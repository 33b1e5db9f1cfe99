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
        try {
            while (couriers.size() < intake.sessions()) {
                couriers.add(Courier.open(bean, intake, connection, shared));
            }
            for (Courier courier : couriers) {
                courier.listen();
            }
        } catch (JMSException e) {
            disconnect();
            throw e;
        }
    }

    private void disconnect() {
        couriers.forEach(Courier::stopListening);
        couriers.forEach(Courier::close);
        couriers.clear();
    }

    private void checkSoon() {
        checkIn(0);
    }

    private void checkIn(long delayMillis) {
        scheduler.schedule(() -> check(delayMillis > 0), delayMillis);
    }

    /** The trouble may be another bean's, or old news. */
    private synchronized void check(boolean isRetry) {
        if (bean.isRetired() || retrying != isRetry || isWell()) {
            return;
        }
        try {
            disconnect();
            connect();
            LOG.log(Level.INFO, () -> bean + " is consuming from " + intake.destination() + " again");
            retrying = false;
            lastComplaint = null;
            pauseMillis = FIRST_PAUSE_MILLIS;
        } catch (JMSException | RuntimeException e) {
            retryAfter(e);
        }
    }

    private boolean isWell() {
        return connection != null
                && SharedConnection.isAlive(connection)
                && !couriers.isEmpty()
                && couriers.stream().allMatch(Courier::isWell);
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

    void stop() {
        bean.retire();
        shared.unwatch(onTrouble);
        synchronized (this) {
            disconnect();
        }
    }
}
