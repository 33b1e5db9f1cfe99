package io.turnout.jms.internal.naming;

import io.turnout.jms.internal.destination.TurnoutQueue;
import io.turnout.jms.internal.destination.TurnoutTopic;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.naming.Binding;
import javax.naming.CompositeName;
import javax.naming.InvalidNameException;
import javax.naming.Name;
import javax.naming.NameClassPair;
import javax.naming.NameNotFoundException;
import javax.naming.NameParser;
import javax.naming.NamingEnumeration;
import javax.naming.NamingException;
import javax.naming.NotContextException;
import org.jspecify.annotations.Nullable;

/** A fixed set of names, in which a slash leads into a subcontext. */
// JNDI's interfaces use Hashtable and Enumeration, and these lookups only read a map.
@SuppressWarnings({"JdkObsolete", "BanJNDI"})
public final class ReadOnlyContext extends Unmodifiable {
    private static final String QUEUES = "dynamicQueues/";
    private static final String TOPICS = "dynamicTopics/";

    private final Map<String, Object> bindings;
    private final Hashtable<Object, Object> environment;

    /** Empty, or this subcontext's name and a slash. */
    private final String prefix;

    public ReadOnlyContext(Map<String, Object> bindings, Map<?, ?> environment) {
        this(new TreeMap<>(bindings), environment, "");
    }

    private ReadOnlyContext(Map<String, Object> bindings, Map<?, ?> environment, String prefix) {
        this.bindings = bindings;
        this.environment = new Hashtable<>(environment);
        this.prefix = prefix;
    }

    @Override
    public Object lookup(String name) throws NamingException {
        if (name.isEmpty()) {
            return new ReadOnlyContext(bindings, environment, prefix);
        }
        String full = prefix + name;
        Object bound = bindings.get(full);
        if (bound != null) {
            return bound;
        }
        if (full.startsWith(QUEUES) || full.startsWith(TOPICS)) {
            return dynamic(full);
        }
        String folder = full + "/";
        if (folder.equals(QUEUES)
                || folder.equals(TOPICS)
                || bindings.keySet().stream().anyMatch(key -> key.startsWith(folder))) {
            return new ReadOnlyContext(bindings, environment, folder);
        }
        throw new NameNotFoundException("'" + full + "' is not defined. The names are " + bindings.keySet()
                + ", and any under " + QUEUES + " or " + TOPICS);
    }

    private static Object dynamic(String name) throws NamingException {
        try {
            return name.startsWith(QUEUES)
                    ? TurnoutQueue.named(name.substring(QUEUES.length()))
                    : TurnoutTopic.named(name.substring(TOPICS.length()));
        } catch (JMSException e) {
            NamingException failure = new InvalidNameException(e.getMessage());
            failure.setRootCause(e);
            throw failure;
        }
    }

    private List<Binding> children(String name) throws NamingException {
        if (!(lookup(name) instanceof ReadOnlyContext folder)) {
            throw new NotContextException("'" + prefix + name + "' is not a context");
        }
        TreeSet<String> names = new TreeSet<>();
        for (String key : bindings.keySet()) {
            if (key.startsWith(folder.prefix)) {
                names.add(key.substring(folder.prefix.length()).split("/", 2)[0]);
            }
        }
        List<Binding> children = new ArrayList<>();
        for (String child : names) {
            children.add(new Binding(child, folder.lookup(child)));
        }
        return children;
    }

    @Override
    public Object lookup(Name name) throws NamingException {
        return lookup(name.toString());
    }

    @Override
    public Object lookupLink(String name) throws NamingException {
        return lookup(name);
    }

    @Override
    public Object lookupLink(Name name) throws NamingException {
        return lookup(name);
    }

    @Override
    public NamingEnumeration<NameClassPair> list(String name) throws NamingException {
        return new Listing<>(children(name).iterator());
    }

    @Override
    public NamingEnumeration<NameClassPair> list(Name name) throws NamingException {
        return list(name.toString());
    }

    @Override
    public NamingEnumeration<Binding> listBindings(String name) throws NamingException {
        return new Listing<>(children(name).iterator());
    }

    @Override
    public NamingEnumeration<Binding> listBindings(Name name) throws NamingException {
        return listBindings(name.toString());
    }

    @Override
    public NameParser getNameParser(String name) {
        return CompositeName::new;
    }

    @Override
    public NameParser getNameParser(Name name) {
        return CompositeName::new;
    }

    @Override
    public Name composeName(Name name, Name parent) throws NamingException {
        return ((Name) parent.clone()).addAll(name);
    }

    @Override
    public String composeName(String name, String parent) throws NamingException {
        return composeName(new CompositeName(name), new CompositeName(parent)).toString();
    }

    @Override
    public @Nullable Object addToEnvironment(String property, Object value) {
        return environment.put(property, value);
    }

    @Override
    public @Nullable Object removeFromEnvironment(String property) {
        return environment.remove(property);
    }

    @Override
    public Hashtable<?, ?> getEnvironment() {
        return new Hashtable<>(environment);
    }

    @Override
    public String getNameInNamespace() {
        return prefix.isEmpty() ? "" : prefix.substring(0, prefix.length() - 1);
    }

    /** Leaves the factories open, since applications go on using what they have looked up. */
    @Override
    public void close() {}

    private record Listing<T>(Iterator<? extends T> items) implements NamingEnumeration<T> {
        @Override
        public boolean hasMore() {
            return items.hasNext();
        }

        @Override
        public T next() {
            return items.next();
        }

        @Override
        public boolean hasMoreElements() {
            return hasMore();
        }

        @Override
        public T nextElement() {
            return next();
        }

        @Override
        public void close() {}
    }
}
