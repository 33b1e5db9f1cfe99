package io.turnout.ra;

import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.Map;
import java.util.Optional;
import javax.naming.Context;
import javax.naming.NameNotFoundException;
import javax.naming.spi.InitialContextFactory;

/** JNDI whose names only the deploying thread can see, as with {@code java:app} on most servers. */
public final class Directory implements InitialContextFactory {
    private static final ThreadLocal<Map<String, Object>> NAMES = ThreadLocal.withInitial(HashMap::new);

    static void install() {
        System.setProperty(Context.INITIAL_CONTEXT_FACTORY, Directory.class.getName());
        NAMES.remove();
    }

    static void bind(String name, Object value) {
        NAMES.get().put(name, value);
    }

    @Override
    public Context getInitialContext(Hashtable<?, ?> environment) {
        return (Context) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Context.class},
                (proxy, method, arguments) -> Optional.ofNullable(NAMES.get().get(arguments[0].toString()))
                        .orElseThrow(() -> new NameNotFoundException(arguments[0].toString())));
    }
}
