package io.turnout.benchmarks.mdb;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Sends each message's body and number on, and writes a row if it asks for one, in the container's transaction. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:/jms/input"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "15")
        })
public class RelayBean implements MessageListener {
    @Resource(lookup = "java:/jms/factory")
    ConnectionFactory factory;

    @Resource(lookup = "java:/jms/output")
    Queue output;

    @Resource(lookup = "java:/jdbc/relayed")
    DataSource database;

    @Override
    public void onMessage(Message message) {
        try (JMSContext jms = factory.createContext()) {
            int number = message.getIntProperty("number");
            jms.createProducer().setProperty("number", number).send(output, message.getBody(byte[].class));
            if (message.getBooleanProperty("writesRow")) {
                insert(number);
            }
        } catch (JMSException | SQLException e) {
            throw new EJBException(e);
        }
    }

    private void insert(int number) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO relayed VALUES (?)")) {
            insert.setInt(1, number);
            insert.executeUpdate();
        }
    }
}
