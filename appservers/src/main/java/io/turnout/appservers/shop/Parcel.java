package io.turnout.appservers.shop;

import java.io.Serializable;

/** A class that only the war's class loader has. */
public record Parcel(String contents) implements Serializable {}
