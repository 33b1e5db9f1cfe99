package io.turnout.cli;

import io.turnout.jms.TurnoutConnectionFactory;
import io.turnout.jms.XAOperator;
import jakarta.jms.JMSException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

@Command(name = "xa", description = "Lists or completes a running broker's prepared XA branches, as an administrator.")
final class XaCommand {
    private static final String XID = "The branch, as list shows it.";
    private static final String ROW = "%-11s  %-20s  %5s  %8s  %s%n";

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The broker, vhost and login (XA_URL in the environment, or amqp://127.0.0.1:5672).",
            defaultValue = "${env:XA_URL:-amqp://127.0.0.1:5672}",
            showDefaultValue = Visibility.NEVER,
            scope = ScopeType.INHERIT)
    private String url = "";

    @Command(name = "list", description = "Lists the branches that await their transaction manager.")
    void list() throws JMSException {
        List<XAOperator.Branch> branches = operator().branches();
        System.out.printf(ROW, "STATE", "PREPARED", "SENDS", "RECEIPTS", "XID");
        for (XAOperator.Branch branch : branches) {
            System.out.printf(
                    ROW,
                    branch.state().name().toLowerCase(Locale.ROOT).replace('_', '-'),
                    branch.preparedAt().truncatedTo(ChronoUnit.SECONDS),
                    branch.sends(),
                    branch.receipts(),
                    branch.xid());
        }
    }

    @Command(name = "commit", description = "Commits a prepared branch in place of its transaction manager.")
    void commit(@Parameters(paramLabel = "XID", description = XID) String xid) throws JMSException {
        operator().commit(xid);
        System.out.println("Committed " + xid);
    }

    @Command(name = "rollback", description = "Rolls back a prepared branch in place of its transaction manager.")
    void rollback(@Parameters(paramLabel = "XID", description = XID) String xid) throws JMSException {
        operator().rollback(xid);
        System.out.println("Rolled back " + xid);
    }

    @Command(name = "forget", description = "Drops a completed branch whose transaction manager is gone for good.")
    void forget(@Parameters(paramLabel = "XID", description = XID) String xid) throws JMSException {
        operator().forget(xid);
        System.out.println("Forgot " + xid);
    }

    private XAOperator operator() throws JMSException {
        try {
            return new XAOperator(new TurnoutConnectionFactory(url));
        } catch (IllegalArgumentException e) {
            throw new JMSException(e.getMessage());
        }
    }
}
