package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.security.Authenticator;

/** What every connection of one broker shares. */
public record Services(Core core, Authenticator authenticator) {}
