package io.turnout.compatibility.frameworks;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import io.turnout.jms.TurnoutXAConnectionFactory;
import jakarta.transaction.RollbackException;
import jakarta.transaction.TransactionManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.messaginghub.pooled.jms.JmsPoolXAConnectionFactory;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring's JTA support on Narayana, with pooled-jms to enlist the sessions and H2 as a second resource. */
class JtaTest extends BrokerFixture {
    private static final TransactionManager NARAYANA = startNarayana();

    private final JtaTransactionManager transactions = new JtaTransactionManager(NARAYANA);
    private final JmsPoolXAConnectionFactory pool = new JmsPoolXAConnectionFactory();
    private final JmsTemplate template = template(pool);
    private XAConnection database;
    private Statement sql;

    class Bookkeeper {
        @JmsListener(destination = "orders")
        void book(String order, @Header("JMSXDeliveryCount") int delivery) throws Exception {
            enter(order + " " + delivery);
            if (order.equals("flaky") && delivery == 1) {
                throw new IllegalStateException("not this time");
            }
        }
    }

    private static TransactionManager startNarayana() {
        BeanPopulator.getDefaultInstance(ObjectStoreEnvironmentBean.class)
                .setObjectStoreType(VolatileStore.class.getName());
        BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, "stateStore")
                .setObjectStoreType(VolatileStore.class.getName());
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        return com.arjuna.ats.jta.TransactionManager.transactionManager();
    }

    @BeforeEach
    void connect() throws SQLException {
        pool.setConnectionFactory(new TurnoutXAConnectionFactory(url("")));
        pool.setTransactionManager(NARAYANA);
        closeLater(pool::stop);
        JdbcDataSource h2 = new JdbcDataSource();
        h2.setURL("jdbc:h2:mem:");
        database = h2.getXAConnection();
        closeLater(database::close);
        sql = database.getConnection().createStatement();
        sql.execute("CREATE TABLE books (entry VARCHAR)");
    }

    @Test
    void aListenersReceiveRowAndSendCommitTogetherOrNotAtAll() throws Exception {
        template.convertAndSend("orders", "flaky");
        template.convertAndSend("orders", "sound");
        DefaultJmsListenerContainerFactory containers = containers(pool);
        containers.setTransactionManager(transactions);

        AnnotationConfigApplicationContext application = listen(new Bookkeeper(), containers);

        assertThat(template.receiveAndConvert("booked"), is("flaky 2"));
        assertThat(template.receiveAndConvert("booked"), is("sound 1"));
        application.close();
        assertThat(rows(), contains("flaky 2", "sound 1"));
        assertThat(drain("orders"), empty());
        assertThat(
                new TurnoutXAConnectionFactory(url(""))
                        .createRecoveryResource()
                        .recover(XAResource.TMSTARTRSCAN)
                        .length,
                is(0));
    }

    @Test
    void aRestartBeforeTheCommitUndoesTheRowAndThePoolServesTheNextTransaction() throws Exception {
        NARAYANA.begin();
        enter("interrupted");
        restartBroker();
        assertThrows(RollbackException.class, NARAYANA::commit);

        NARAYANA.begin();
        enter("next");
        NARAYANA.commit();

        assertThat(rows(), contains("next"));
        assertThat(drain("booked"), contains("next"));
    }

    @Test
    void anInnerTransactionCommitsThoughTheSuspendedOneRollsBack() {
        TransactionTemplate transaction = new TransactionTemplate(transactions);
        transaction.setPropagationBehavior(TransactionTemplate.PROPAGATION_REQUIRES_NEW);

        transaction.executeWithoutResult(outer -> {
            template.convertAndSend("booked", "outer, before");
            transaction.executeWithoutResult(inner -> template.convertAndSend("booked", "inner"));
            template.convertAndSend("booked", "outer, after");
            outer.setRollbackOnly();
        });

        assertThat(drain("booked"), contains("inner"));
    }

    private void enter(String entry) throws Exception {
        NARAYANA.getTransaction().enlistResource(database.getXAResource());
        sql.execute("INSERT INTO books VALUES (" + sql.enquoteLiteral(entry) + ")");
        template.convertAndSend("booked", entry);
    }

    private List<String> rows() throws SQLException {
        List<String> entries = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery("SELECT entry FROM books ORDER BY entry")) {
            while (rows.next()) {
                entries.add(rows.getString(1));
            }
        }
        return entries;
    }
}
