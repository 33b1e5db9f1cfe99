package io.turnout.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class DefinitionsIT {
    private static final String JSON = """
            {"queues": [{"name": "été"},\r
             {"name": "river", "type": "stream"}]}\r
            """;

    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path folder;

    @Test
    void aFileFromPowerShellIsImportedWithAListOfWhatWasSkippedAndExportedAsUtf8() throws Exception {
        Path file = Files.writeString(folder.resolve("my rabbit.json"), "\uFEFF" + JSON, UTF_16LE);

        assertThat(
                load(file).awaitSuccess().lines().toList(),
                contains(
                        "Skipped line 2, queues[1]: queue 'river', which is of type stream",
                        "Imported " + file + " into " + data() + "; 1 skipped."));
        assertThat(export().awaitSuccess(), containsString("\"été\""));
    }

    @Test
    void aFileInAnotherEncodingIsRefusedWithTheCause() throws Exception {
        Program program = load(Files.writeString(folder.resolve("old.json"), JSON, ISO_8859_1));

        assertThat(program.awaitExit(), is(1));
        assertThat(program.errorLines(), hasItem(containsString("old.json: the file is not UTF-8")));
    }

    @Test
    void anExportFromAFolderThatIsNoBrokersFailsAndMakesNothing() throws Exception {
        Program program = export();

        assertThat(program.awaitExit(), is(1));
        assertThat(program.errorLines(), contains(containsString("is not a broker's data folder")));
        assertThat(Files.exists(data()), is(false));
    }

    private Program load(Path file) throws IOException {
        return programs.turnout("definitions", "import", "--data-dir", data().toString(), file.toString());
    }

    private Program export() throws IOException {
        return programs.turnout("definitions", "export", "--data-dir", data().toString());
    }

    private Path data() {
        return folder.resolve("data");
    }
}
