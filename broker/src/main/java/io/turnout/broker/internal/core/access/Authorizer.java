package io.turnout.broker.internal.core.access;

/** Answers from the permissions as they stand now. It is asked on every publish, so it must be quick. */
public interface Authorizer {
    boolean mayEnter(String user, String vhost);

    boolean may(String user, String vhost, Permission permission, String resource);

    boolean mayUseTopic(String user, String vhost, Permission permission, String exchange, String routingKey);
}
