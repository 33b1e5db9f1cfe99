package io.turnout.benchmarks.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.util.Base64;
import java.util.List;

/** The requests that Prometheus and a console on its first page make. Their own work is left out: it is elsewhere. */
record Watchers(String url) {
    private static final List<String> PATHS =
            List.of("/metrics", "/api/overview", "/api/queues?page=1&page_size=8&sort=messages&sort_reverse=true");
    private static final String LOGIN = "Basic " + Base64.getEncoder().encodeToString("guest:guest".getBytes(UTF_8));

    void look() {
        for (String path : PATHS) {
            try {
                URLConnection request = URI.create(url + path).toURL().openConnection();
                request.setRequestProperty("Authorization", LOGIN);
                try (InputStream answer = request.getInputStream()) {
                    answer.transferTo(OutputStream.nullOutputStream());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
