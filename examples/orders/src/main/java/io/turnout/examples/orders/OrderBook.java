package io.turnout.examples.orders;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** Each method joins its caller's transaction or begins one, which covers both the queue and the database. */
@ApplicationScoped
@Transactional(rollbackOn = SQLException.class)
public class OrderBook {
    @Inject
    JMSContext jms;

    @Resource(lookup = "java:/jms/orders")
    Queue orders;

    @Resource
    DataSource database;

    public void createTables() throws SQLException {
        execute("CREATE TABLE IF NOT EXISTS orders (id VARCHAR PRIMARY KEY, item VARCHAR)");
        execute("CREATE TABLE IF NOT EXISTS shipments (serial SERIAL, id VARCHAR, item VARCHAR)");
    }

    /** If the database refuses the order, the message that was already sent is taken back. */
    public void place(String id, String item) throws SQLException {
        jms.createProducer().setJMSCorrelationID(id).send(orders, item);
        execute("INSERT INTO orders (id, item) VALUES (?, ?)", id, item);
    }

    public void ship(String id, String item) throws SQLException {
        execute("INSERT INTO shipments (id, item) VALUES (?, ?)", id, item);
    }

    public List<String> shipments() throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement query = connection.prepareStatement("SELECT * FROM shipments ORDER BY serial");
                ResultSet rows = query.executeQuery()) {
            List<String> shipments = new ArrayList<>();
            while (rows.next()) {
                shipments.add("order " + rows.getString("id") + " shipped: " + rows.getString("item"));
            }
            return shipments;
        }
    }

    private void execute(String sql, String... values) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            statement.executeUpdate();
        }
    }
}
