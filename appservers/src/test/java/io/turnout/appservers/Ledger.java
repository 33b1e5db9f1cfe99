package io.turnout.appservers;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.h2.tools.Server;

/**
 * An XA database that runs in the test's JVM, so that its prepared branches outlive a killed server. Its table has no
 * key, which would hide a doubled row.
 */
final class Ledger implements AutoCloseable {
    static final String USER = "ledger";
    static final String PASSWORD = "ledger";

    private final Server server;
    private final Connection sql;

    static {
        System.setProperty("h2.bindAddress", "127.0.0.1");
    }

    Ledger(Path folder) throws IOException, SQLException {
        sql = DriverManager.getConnection("jdbc:h2:" + folder.resolve("ledger"), USER, PASSWORD);
        execute("create table ledger (item varchar)");
        server = Server.createTcpServer("-tcpPort", Integer.toString(Ports.free()), "-baseDir", folder.toString())
                .start();
    }

    static Path driver() throws URISyntaxException {
        return Path.of(
                Server.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    String url() {
        return "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/ledger";
    }

    List<String> items() throws SQLException {
        return column("select item from ledger");
    }

    List<String> preparedBranches() throws SQLException {
        return column("select transaction_name from information_schema.in_doubt");
    }

    void clear() throws SQLException {
        execute("delete from ledger");
    }

    private void execute(String command) throws SQLException {
        try (Statement statement = sql.createStatement()) {
            statement.execute(command);
        }
    }

    private List<String> column(String query) throws SQLException {
        try (Statement statement = sql.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    @Override
    public void close() throws SQLException {
        server.stop();
        sql.close();
    }
}
