package io.turnout.cli;

import jakarta.jms.JMSException;
import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point of the {@code turnout} command. */
@Command(
        name = "turnout",
        description = "A JMS provider on its own AMQP broker.",
        subcommands = {
            ServeCommand.class,
            DemoCommand.class,
            DefinitionsCommand.class,
            StoreCommand.class,
            XaCommand.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Turnout.class,
        showDefaultValues = true,
        sortOptions = false,
        scope = ScopeType.INHERIT)
public final class Turnout implements IVersionProvider {
    private Turnout() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Turnout())
                .setExecutionExceptionHandler(Turnout::report)
                .execute(args));
    }

    static String nameAndVersion() {
        return "Turnout " + Turnout.class.getPackage().getImplementationVersion();
    }

    @Override
    public String[] getVersion() {
        return new String[] {nameAndVersion()};
    }

    /** What the user can mend gets one line. Anything else is a bug, and keeps its stack trace. */
    private static int report(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof IOException || failure instanceof JMSException)) {
            throw failure;
        }
        command.getErr().println(command.getCommandSpec().qualifiedName() + ": " + failure.getMessage());
        return ExitCode.SOFTWARE;
    }
}
