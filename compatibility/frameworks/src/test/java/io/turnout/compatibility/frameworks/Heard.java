package io.turnout.compatibility.frameworks;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.hasSize;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** What listeners have been given, in order. */
class Heard {
    private final List<String> texts = new CopyOnWriteArrayList<>();

    void add(String text) {
        texts.add(text);
    }

    List<String> soFar() {
        return List.copyOf(texts);
    }

    List<String> atLeast(int count) {
        return await().until(this::soFar, hasSize(greaterThanOrEqualTo(count)));
    }
}
