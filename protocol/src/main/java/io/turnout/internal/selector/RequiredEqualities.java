package io.turnout.internal.selector;

import io.turnout.internal.selector.Expression.And;
import io.turnout.internal.selector.Expression.Or;
import io.turnout.internal.selector.Selector.Equality;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the string equalities without which a condition cannot be true. */
final class RequiredEqualities {
    private RequiredEqualities() {}

    /** A correlation ID is preferred because it usually names a single message. */
    static @Nullable Equality best(Expression condition) {
        Set<Equality> required = of(condition);
        return required.stream()
                .filter(equality -> equality.name().equals("JMSCorrelationID"))
                .findFirst()
                .or(() -> required.stream().findFirst())
                .orElse(null);
    }

    private static Set<Equality> of(Expression condition) {
        Set<Equality> required = new LinkedHashSet<>();
        if (condition instanceof And and) {
            and.operands().forEach(operand -> required.addAll(of(operand)));
        } else if (condition instanceof Or or) {
            required.addAll(of(or.operands().get(0)));
            or.operands().stream().skip(1).forEach(operand -> required.retainAll(of(operand)));
        } else {
            OneOf test = OneOf.from(condition);
            if (test != null && test.literals().size() == 1 && test.literals().get(0) instanceof String value) {
                required.add(new Equality(test.name(), value));
            }
        }
        return required;
    }
}
