package io.turnout.internal.selector;

/** What the text of a selector shows about an expression's value. */
enum ValueType {
    BOOLEAN("a condition"),
    NUMBER("a number"),
    STRING("a string"),
    /** An identifier, whose type only a message can tell. */
    ANY("an identifier");

    final String description;

    ValueType(String description) {
        this.description = description;
    }
}
