package io.turnout.internal.selector;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node of a compiled selector. Chains of one precedence are flat lists, so the tree is only as deep as the text is
 * nested. Loops are indexed because evaluation runs for every message and should allocate no iterator.
 */
sealed interface Expression {
    /** The value for one message; null stands for both NULL and unknown. */
    @Nullable
    Object evaluate(Fields fields);

    record Literal(Object value) implements Expression {
        @Override
        public Object evaluate(Fields fields) {
            return value;
        }
    }

    record Identifier(String name) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields fields) {
            return fields.get(name);
        }
    }

    record Arithmetic(Expression first, List<Step> steps) implements Expression {
        record Step(Operator operator, Expression operand) {}

        @Override
        public @Nullable Object evaluate(Fields fields) {
            Object result = first.evaluate(fields);
            for (int i = 0; i < steps.size() && result != null; i++) {
                Step step = steps.get(i);
                result = step.operator().apply(result, step.operand().evaluate(fields));
            }
            return result;
        }
    }

    record Comparison(Expression left, Relation relation, Expression right) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields fields) {
            return relation.apply(left.evaluate(fields), right.evaluate(fields));
        }
    }

    /** Unknown of anything but a string, because the TCK wants NOT IN to pass over a number too. */
    record In(String name, Set<String> values) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields fields) {
            return fields.get(name) instanceof String value ? values.contains(value) : null;
        }
    }

    record Like(String name, LikePattern pattern) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields fields) {
            Object value = fields.get(name);
            return value == null ? null : value instanceof String string && pattern.matches(string);
        }
    }

    record IsNull(String name) implements Expression {
        @Override
        public Object evaluate(Fields fields) {
            return fields.get(name) == null;
        }
    }

    record Not(Expression operand) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields fields) {
            return operand.evaluate(fields) instanceof Boolean truth ? !truth : null;
        }
    }

    record And(List<Expression> operands) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields fields) {
            return combine(operands, false, fields);
        }
    }

    record Or(List<Expression> operands) implements Expression {
        @Override
        public @Nullable Object evaluate(Fields fields) {
            return combine(operands, true, fields);
        }
    }

    /** Three-valued AND and OR: one decisive operand settles it, and short of that any unknown makes it unknown. */
    private static @Nullable Boolean combine(List<Expression> operands, boolean decisive, Fields fields) {
        boolean unknown = false;
        for (int i = 0; i < operands.size(); i++) {
            if (!(operands.get(i).evaluate(fields) instanceof Boolean truth)) {
                unknown = true;
            } else if (truth == decisive) {
                return decisive;
            }
        }
        return unknown ? null : !decisive;
    }
}
