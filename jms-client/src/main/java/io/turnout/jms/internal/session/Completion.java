package io.turnout.jms.internal.session;

import jakarta.jms.CompletionListener;
import jakarta.jms.Message;

/** Who is told the outcome of an asynchronous send. */
public record Completion(CompletionListener listener, Message message) {}
