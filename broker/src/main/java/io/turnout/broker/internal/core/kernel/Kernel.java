package io.turnout.broker.internal.core.kernel;

/** The services of one core, handed to everything in it. */
public record Kernel(Limits limits, Timers timers, Agenda agenda, Log log, MemoryBudget memory) {}
