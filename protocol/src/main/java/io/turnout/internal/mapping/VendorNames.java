package io.turnout.internal.mapping;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Destination names that mean something special to other providers. Taken as they stand, they would swallow messages. */
public final class VendorNames {
    /** The options at the end of a name. Without an equals sign, a question mark is part of the name. */
    public static final Pattern OPTIONS = Pattern.compile("(?s)\\?[\\w.-]+=.*");

    private static final Pattern URI = Pattern.compile("(?s)(?:queue|topic)://(?:[^/]*/)?(.+)");
    private static final Pattern COMPOSITE = Pattern.compile("[^,\\s]+, ?[^,\\s]+(?:,.*)?");
    private static final Pattern WILDCARD = Pattern.compile("(?s)(?:.*\\.)?[*#>](?:\\..*)?");
    private static final Pattern QUALIFIED = Pattern.compile("(?s)(.+)::(.+)");

    private VendorNames() {}

    /** A topic's routing key. As the last word, {@code >} is ActiveMQ's and TIBCO's spelling of {@code #}. */
    public static String topicKey(String topic) {
        return topic.equals(">") || topic.endsWith(".>") ? topic.substring(0, topic.length() - 1) + "#" : topic;
    }

    /** Why the name is not taken for a queue or topic, with what to write instead, or null if it is. */
    public static @Nullable String objectionTo(String name) {
        Matcher uri = URI.matcher(name);
        if (uri.matches()) {
            return "'" + name + "' is another provider's destination URI; write the bare name, '" + uri.group(1) + "'";
        }
        Matcher options = OPTIONS.matcher(name);
        if (options.find()) {
            return "'" + name + "' has destination options, which only Turnout's JMS client reads; write '"
                    + name.substring(0, options.start()) + "', and set them in a policy or as queue arguments";
        }
        Matcher qualified = QUALIFIED.matcher(name);
        if (qualified.matches()) {
            return "'" + name + "' is Artemis's fully qualified form; write the queue's name, '" + qualified.group(2)
                    + "', or use a shared durable subscription to the topic '" + qualified.group(1) + "'";
        }
        if (COMPOSITE.matcher(name).matches()) {
            return "'" + name + "' is a composite destination; use each on its own, or bind the queues to a fanout"
                    + " exchange X and send to /exchanges/X";
        }
        return null;
    }

    public static @Nullable String objectionToQueue(String name) {
        if (WILDCARD.matcher(name).matches()) {
            return "'" + name + "' has a wildcard, which only a topic can; make a consumer for each queue, or"
                    + " publish to topics and subscribe to the pattern";
        }
        return objectionTo(name);
    }
}
