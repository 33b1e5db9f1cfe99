package io.turnout.appservers;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An application server in a process of its own, on loopback. It has the adapter as {@code turnout}, allowed to read
 * {@code io.turnout.appservers.shop.Parcel}, and binds the XA factory {@code jms/turnout}, the queue {@code jms/orders},
 * the topic {@code jms/news} and the XA data source {@code jdbc/ledger}. The system property {@code turnout.url}
 * is the URL for a factory that an annotation defines.
 *
 * <p>Its files are in {@code src/test/servers/NAME}. There, {@code WEB-INF} is added to every war, and {@code
 * shop/WEB-INF} and the like to one.
 */
abstract class AppServer {
    private static final Pattern PLACEHOLDER = Pattern.compile("@([a-z]+(?:\\.[a-z]+)+)@");
    private static final Pattern THREAD = Pattern.compile("(?m)^\"(.*?)\" ");

    final Site site;
    final int httpPort = Ports.free();

    private final Path files;
    private final Map<String, String> values = new HashMap<>();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private Program process;

    AppServer(String name, Site site) throws IOException {
        this.site = site;
        files = Path.of("src", "test", "servers", name);
    }

    /** Downloads and configures the server, once before its first start. */
    abstract void install() throws Exception;

    abstract ProcessBuilder command() throws Exception;

    /** Waits until the adapter runs, and any war that was deployed before a kill. */
    abstract void awaitStart() throws Exception;

    /** Returns once the war runs, and fails if the server refuses it. */
    abstract void deploy(War war) throws Exception;

    /** Tries to deploy a war that cannot work, removes it, and returns the server's complaint. */
    abstract String refusalOf(War war) throws Exception;

    abstract void undeploy(War war) throws Exception;

    abstract void undeployAdapter() throws Exception;

    final void start() throws Exception {
        process = new Program(command(), site.folder(), "server");
        awaitStart();
    }

    final void kill() {
        if (process != null) {
            process.kill();
        }
    }

    /** The current life. */
    final Program process() {
        return process;
    }

    final List<String> threads() throws IOException, InterruptedException {
        ProcessBuilder jcmd = new ProcessBuilder(Program.tool("jcmd"), Long.toString(process.jvmPid()), "Thread.print");
        String dump = new Program(jcmd, site.folder(), "threads").awaitSuccess();
        return THREAD.matcher(dump).results().map(thread -> thread.group(1)).toList();
    }

    /** Posts to the shop's servlet, and returns its answer. */
    final String ask(String pathAndQuery) {
        return askLater(pathAndQuery).join();
    }

    final CompletableFuture<String> askLater(String pathAndQuery) {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + httpPort + "/shop/" + pathAndQuery))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).thenApply(HttpResponse::body);
    }

    /** Makes the war's file, with this server's descriptors. */
    final Path pack(War war) throws IOException {
        List<Path> descriptors = List.of(files.resolve("WEB-INF"), files.resolve(war.id() + "/WEB-INF"));
        return war.pack(site.folder().resolve("wars"), site.edition(), descriptors);
    }

    /** Gives {@code @key@} a value in this server's files. */
    final void define(String key, Object value) {
        values.put(key, value.toString());
    }

    /** Copies one of this server's files to {@code target}, with each {@code @some.key@} filled in. */
    final Path configure(String file, Path target) throws Exception {
        define("http.port", httpPort);
        define("broker.url", site.brokerUrl());
        define("database.url", site.databaseUrl());
        define("database.driver", Ledger.driver());
        String text = PLACEHOLDER.matcher(Files.readString(files.resolve(file))).replaceAll(key -> {
            if (!values.containsKey(key.group(1))) {
                throw new IllegalArgumentException(file + " has " + key.group() + ", which is not defined");
            }
            return Matcher.quoteReplacement(values.get(key.group(1)));
        });
        Files.createDirectories(target.getParent());
        return Files.writeString(target, text);
    }
}
