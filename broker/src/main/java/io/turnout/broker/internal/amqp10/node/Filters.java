package io.turnout.broker.internal.amqp10.node;

import io.turnout.broker.internal.amqp10.wire.Fault;
import io.turnout.broker.internal.core.kernel.Limits;
import io.turnout.broker.internal.core.topology.Selectors;
import io.turnout.internal.selector.Selector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.qpid.protonj2.types.DescribedType;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnknownDescribedType;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.jspecify.annotations.Nullable;

/** The filters of a source. Clients do not notice one that is left out, so any that cannot be applied is refused. */
record Filters(@Nullable Selector selector, boolean noLocal) {
    private static final UnsignedLong SELECTOR = UnsignedLong.valueOf(0x0000_468C_0000_0004L);
    private static final UnsignedLong NO_LOCAL = UnsignedLong.valueOf(0x0000_468C_0000_0003L);
    private static final Symbol SELECTOR_NAME = Symbol.valueOf("apache.org:selector-filter:string");
    private static final Symbol NO_LOCAL_NAME = Symbol.valueOf("apache.org:no-local-filter:list");

    static Filters of(Source source, Limits limits) {
        String selector = null;
        boolean noLocal = false;
        Map<Symbol, Object> filters = Objects.requireNonNullElse(source.getFilter(), Map.of());
        for (Map.Entry<Symbol, Object> entry : filters.entrySet()) {
            Object filter = entry.getValue();
            if (describedAs(filter, SELECTOR, SELECTOR_NAME)
                    && selector == null
                    && ((DescribedType) filter).getDescribed() instanceof String text) {
                selector = text;
            } else if (describedAs(filter, NO_LOCAL, NO_LOCAL_NAME)) {
                noLocal = true;
            } else if (filter != null) {
                throw new Fault(
                        AmqpError.NOT_IMPLEMENTED,
                        "cannot apply the filter '" + entry.getKey() + "'; a source may have one " + SELECTOR_NAME
                                + ", and " + NO_LOCAL_NAME);
            }
        }
        return new Filters(Selectors.from(selector, limits), noLocal);
    }

    /** These as a source states them, under Qpid JMS's keys. */
    Map<Symbol, Object> stated() {
        Map<Symbol, Object> filters = new LinkedHashMap<>();
        if (selector != null) {
            filters.put(Symbol.valueOf("jms-selector"), new UnknownDescribedType(SELECTOR, selector.text()));
        }
        if (noLocal) {
            filters.put(Symbol.valueOf("no-local"), new UnknownDescribedType(NO_LOCAL, List.of()));
        }
        return filters;
    }

    private static boolean describedAs(@Nullable Object filter, UnsignedLong code, Symbol name) {
        return filter instanceof DescribedType described
                && (code.equals(described.getDescriptor()) || name.equals(described.getDescriptor()));
    }
}
