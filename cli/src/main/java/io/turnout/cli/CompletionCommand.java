package io.turnout.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Prints completion for bash and zsh: source <(turnout completion)")
final class CompletionCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        Turnout root = (Turnout) spec.root().userObject();
        root.terminal()
                .write(AutoComplete.bash("turnout", spec.root().commandLine()).getBytes(UTF_8));
    }
}
