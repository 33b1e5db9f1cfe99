package io.turnout.broker.internal.core.access;

/** Answers from the permissions as they stand now. It is asked on every publish, so it must be quick. */
public interface Authorizer {
    /** What the permissions are about, and what acts on a change to them. */
    interface Enforcer {
        boolean hasVirtualHost(String name);

        /** Ends whatever the user has open and may no longer have. */
        void review(String user);
    }

    void enforceThrough(Enforcer enforcer);

    boolean mayEnter(String user, String vhost);

    boolean may(String user, String vhost, Permission permission, String resource);

    boolean mayUseTopic(String user, String vhost, Permission permission, String exchange, String routingKey);

    /** Whether one rule decides which of the exchange's topics the two users may read. */
    boolean readSameTopics(String user, String other, String vhost, String exchange);

    boolean mayImpersonate(String user);

    VhostLimits vhostLimits(String vhost);

    UserLimits userLimits(String user);

    /** Drops the permissions and limits of a vhost that is being deleted. */
    void forgetVirtualHost(String vhost);
}
