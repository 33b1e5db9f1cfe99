package io.turnout.tck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class JavaxDropInJarIT {
    private static final Path ORIGINAL = Path.of("../jms-client/target/turnout-jms-client-0.1.0-all.jar");
    private static final Path TWIN = Path.of("../javax/jms-client/target/turnout-jms-client-javax-0.1.0-all.jar");

    private static Set<String> filesMentioning(Path jar, String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        Set<String> names = new TreeSet<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String content = new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1);
                if (!entry.isDirectory() && pattern.matcher(content).find()) {
                    names.add(entry.getName());
                }
            }
        }
        return names;
    }

    @Test
    void itHasTheSameFilesAsTheOriginal() throws IOException {
        assertThat(filesMentioning(TWIN, ""), is(filesMentioning(ORIGINAL, "")));
    }

    @Test
    void itNamesOnlyTheJavaxApi() throws IOException {
        assertThat(filesMentioning(TWIN, "javax/jms"), hasItem("io/turnout/jms/TurnoutConnectionFactory.class"));
        // A renamed type bound leaves its old text behind as an unused constant.
        assertThat(filesMentioning(TWIN, "(?<!:L)jakarta[./]jms"), empty());
    }
}
