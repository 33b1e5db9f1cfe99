package io.turnout.broker.internal.connection;

/** What the broker calls itself. */
public final class Product {
    public static final String NAME = "Turnout";
    public static final String VERSION = "0.1.0";

    private Product() {}
}
