package io.turnout.management.internal.api;

import io.turnout.management.internal.http.Dispatch;
import io.turnout.management.internal.http.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console's page, scripts and styles. They hold no data, so they need no login. */
public final class ConsoleFiles implements Dispatch.Open {
    private static final String FOLDER = "/io/turnout/management/console/";

    /** No dot or escape fits in a name, so nothing else on the class path can be reached. */
    private static final Pattern FILE = Pattern.compile("/console/((?:[a-z]+/)?[a-z]+\\.(js|css|svg))");

    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    @Override
    public @Nullable Response get(String path) throws IOException {
        if (path.equals("/")) {
            return read("index.html", "text/html");
        }
        Matcher file = FILE.matcher(path);
        return file.matches() ? read(file.group(1), Objects.requireNonNull(TYPES.get(file.group(2)))) : null;
    }

    private static @Nullable Response read(String name, String type) throws IOException {
        try (InputStream file = ConsoleFiles.class.getResourceAsStream(FOLDER + name)) {
            return file == null ? null : Response.bytes(200, type + "; charset=utf-8", file.readAllBytes());
        }
    }
}
