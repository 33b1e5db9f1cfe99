package io.turnout.internal.selector;

import io.turnout.internal.selector.Expression.Comparison;
import io.turnout.internal.selector.Expression.Identifier;
import io.turnout.internal.selector.Expression.In;
import io.turnout.internal.selector.Expression.Literal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A condition that is true only when one field equals one of some literals. */
record OneOf(String name, List<Object> literals) {
    /** Reads {@code name = literal} either way round, {@code name IN (...)} and a bare boolean name. */
    static @Nullable OneOf from(Expression condition) {
        if (condition instanceof Identifier identifier) {
            return new OneOf(identifier.name(), List.of(true));
        }
        if (condition instanceof In in) {
            return new OneOf(in.name(), List.copyOf(in.values()));
        }
        if (condition instanceof Comparison comparison && comparison.relation() == Relation.EQUAL) {
            OneOf forwards = equality(comparison.left(), comparison.right());
            return forwards != null ? forwards : equality(comparison.right(), comparison.left());
        }
        return null;
    }

    private static @Nullable OneOf equality(Expression field, Expression value) {
        return field instanceof Identifier identifier && value instanceof Literal literal
                ? new OneOf(identifier.name(), List.of(literal.value()))
                : null;
    }
}
