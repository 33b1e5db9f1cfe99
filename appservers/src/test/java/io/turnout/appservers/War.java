package io.turnout.appservers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.transformer.Transformer;
import org.eclipse.transformer.cli.JakartaTransformerCLI;

/** The test applications. Each is the package of its name in this module's main sources. */
enum War {
    SHOP,
    DEFINED,
    BROKEN;

    /** Also its context root, and its file's name before ".war". */
    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Adds to WEB-INF the files of those {@code descriptors} folders that exist. */
    Path pack(Path folder, Edition edition, List<Path> descriptors) throws IOException {
        Path war = Folders.empty(folder.resolve(id())).resolve(id() + ".war");
        Path original = edition == Edition.JAKARTA ? war : war.resolveSibling("jakarta.war");
        String classes = "classes/io/turnout/appservers/" + id();
        try (FileSystem zip = FileSystems.newFileSystem(original, Map.of("create", "true"))) {
            Folders.copy(Path.of("target", classes), zip.getPath("/WEB-INF", classes));
            for (Path extra : descriptors) {
                if (Files.exists(extra)) {
                    Folders.copy(extra, zip.getPath("/WEB-INF"));
                }
            }
        }
        if (edition == Edition.JAVAX) {
            JakartaTransformerCLI transformer = new JakartaTransformerCLI(
                    System.out, System.err, original.toString(), war.toString(), "--invert", "--quiet");
            assertEquals(Transformer.ResultCode.SUCCESS_RC, transformer.run());
        }
        return war;
    }
}
