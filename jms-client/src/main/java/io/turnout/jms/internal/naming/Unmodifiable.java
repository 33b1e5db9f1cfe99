package io.turnout.jms.internal.naming;

import javax.naming.Context;
import javax.naming.Name;
import javax.naming.NamingException;
import javax.naming.OperationNotSupportedException;

/** Refuses every operation that would change a context's bindings. */
abstract class Unmodifiable implements Context {
    private static NamingException refusal() {
        return new OperationNotSupportedException("This context is read-only. Define names in jndi.properties");
    }

    @Override
    public final void bind(Name name, Object object) throws NamingException {
        throw refusal();
    }

    @Override
    public final void rebind(Name name, Object object) throws NamingException {
        throw refusal();
    }

    @Override
    public final void unbind(Name name) throws NamingException {
        throw refusal();
    }

    @Override
    public final void destroySubcontext(Name name) throws NamingException {
        throw refusal();
    }

    @Override
    public final Context createSubcontext(Name name) throws NamingException {
        throw refusal();
    }

    @Override
    public final void rename(Name name, Name newName) throws NamingException {
        throw refusal();
    }

    @Override
    public final void bind(String name, Object object) throws NamingException {
        throw refusal();
    }

    @Override
    public final void rebind(String name, Object object) throws NamingException {
        throw refusal();
    }

    @Override
    public final void unbind(String name) throws NamingException {
        throw refusal();
    }

    @Override
    public final void destroySubcontext(String name) throws NamingException {
        throw refusal();
    }

    @Override
    public final Context createSubcontext(String name) throws NamingException {
        throw refusal();
    }

    @Override
    public final void rename(String name, String newName) throws NamingException {
        throw refusal();
    }
}
