package io.turnout.broker.internal.definitions;

import io.turnout.broker.internal.definitions.Item.Read;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What a file holds and this broker has no use for. */
final class Skipped {
    private final List<Read<String>> notes = new ArrayList<>();

    void add(Item item, String what) {
        notes.add(new Read<>(item, what));
    }

    /** A line for each, in the order of the file. */
    List<String> lines() {
        return notes.stream()
                .sorted(Comparator.comparingInt(note -> note.item().line()))
                .map(note -> Item.printable(note.item().place() + ": " + note.value()))
                .toList();
    }
}
