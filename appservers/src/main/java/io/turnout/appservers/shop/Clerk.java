package io.turnout.appservers.shop;

import jakarta.annotation.Resource;
import jakarta.ejb.EJBException;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.jms.Destination;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Does the shop's sending and writing, in the caller's container transaction or else in a new one. */
@Stateless
public class Clerk {
    @Inject
    @JMSConnectionFactory("jms/turnout")
    private JMSContext jms;

    @Resource
    @SuppressWarnings("NullAway.Init") // The container sets it.
    private SessionContext container;

    public void send(String queue, String text) {
        jms.createProducer().send(jms.createQueue(queue), text);
    }

    public void sendParcel(String contents) {
        jms.createProducer().send(jms.createQueue("parcels"), new Parcel(contents));
    }

    public void reply(Destination requester, String correlationId, String text) {
        jms.createProducer().setJMSCorrelationID(correlationId).send(requester, text);
    }

    /** Has one effect in the database and one on the broker. */
    public void invoice(String item) {
        try (Connection sql = Resources.named("jdbc/ledger", DataSource.class).getConnection();
                PreparedStatement insert = sql.prepareStatement("insert into ledger values (?)")) {
            insert.setString(1, item);
            insert.executeUpdate();
        } catch (NamingException | SQLException e) {
            throw new EJBException(e);
        }
        send("invoices", item);
    }

    public void invoiceAndRollBack(String item) {
        invoice(item);
        container.setRollbackOnly();
    }
}
