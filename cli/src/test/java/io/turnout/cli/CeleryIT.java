package io.turnout.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Celery relies on global QoS and on transient queues that are not exclusive. */
@Tag("interop")
class CeleryIT {
    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path data;

    @Test
    void anUnmodifiedWorkerStartsRunsATaskAndAnswersPing() throws Exception {
        Program broker = programs.serve(data);
        Program worker = python(
                broker, "-m", "celery", "-A", "celery_app", "worker", "--concurrency=1", "--hostname=worker@test");
        try {
            assertThat(python(broker, "celery_app.py").awaitSuccess(), is("42\n"));

            Program ping = python(
                    broker,
                    "-m",
                    "celery",
                    "-A",
                    "celery_app",
                    "inspect",
                    "ping",
                    "--destination=worker@test",
                    "--timeout=60");
            assertThat(ping.awaitSuccess(), allOf(containsString("worker@test: OK"), containsString("pong")));
        } finally {
            // Unlike a kill, this takes the worker's child process with it.
            worker.terminate();
        }
        worker.awaitSuccess();
    }

    private Program python(Program broker, String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("/usr/bin/python3").directory(new File("src/test/python"));
        builder.command().addAll(List.of(arguments));
        builder.environment().put("CELERY_BROKER_URL", "amqp://127.0.0.1:" + broker.port());
        return programs.start(builder);
    }
}
