package io.turnout.internal.selector;

import io.turnout.internal.selector.Expression.And;
import io.turnout.internal.selector.Expression.Arithmetic;
import io.turnout.internal.selector.Expression.Comparison;
import io.turnout.internal.selector.Expression.Identifier;
import io.turnout.internal.selector.Expression.In;
import io.turnout.internal.selector.Expression.IsNull;
import io.turnout.internal.selector.Expression.Like;
import io.turnout.internal.selector.Expression.Not;
import io.turnout.internal.selector.Expression.Or;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the clause that keeps a selector from matching one message, by evaluating its parts, and words the cause. */
record Blame(Clauses clauses, Fields fields) {
    private static final int MAX_REASONS = 4;

    /** The condition does not have the wanted value. */
    Mismatch of(Expression condition, boolean wanted) {
        String own = Objects.requireNonNullElse(clauses.textOf(condition), "");
        if (condition instanceof Not not) {
            return new Mismatch(own, of(not.operand(), !wanted).reason());
        }
        if (condition instanceof And and) {
            return ofChain(own, and.operands(), wanted, wanted);
        }
        if (condition instanceof Or or) {
            return ofChain(own, or.operands(), wanted, !wanted);
        }
        return new Mismatch(own, reasonFor(condition));
    }

    /** Where every operand is needed the first that fails is to blame, and otherwise all of them are. */
    private Mismatch ofChain(String own, List<Expression> operands, boolean wanted, boolean needsEach) {
        List<Mismatch> failures = operands.stream()
                .filter(operand -> !Boolean.valueOf(wanted).equals(operand.evaluate(fields)))
                .limit(needsEach ? 1 : MAX_REASONS)
                .map(operand -> of(operand, wanted))
                .toList();
        if (needsEach && !failures.get(0).clause().isEmpty()) {
            return failures.get(0);
        }
        return new Mismatch(
                own, failures.stream().map(Mismatch::reason).distinct().collect(Collectors.joining("; ")));
    }

    private String reasonFor(Expression test) {
        if (test instanceof Comparison comparison) {
            return reasonFor(comparison);
        }
        if (test instanceof In in) {
            return fact(in.name(), String.class, "IN takes only strings");
        }
        if (test instanceof Like like) {
            return fact(like.name(), String.class, "LIKE takes only strings");
        }
        if (test instanceof Identifier flag) {
            return fact(flag.name(), Boolean.class, "the selector uses it as a boolean");
        }
        return test instanceof IsNull isNull ? fact(isNull.name()) : "the clause is the same for every message";
    }

    private String reasonFor(Comparison comparison) {
        Object left = comparison.left().evaluate(fields);
        Object right = comparison.right().evaluate(fields);
        if (left == null || right == null) {
            return whyUnknown(left == null ? comparison.left() : comparison.right());
        }
        if (!kindOf(left).equals(kindOf(right))) {
            if (comparison.left() instanceof Identifier subject) {
                return typed(subject.name(), left) + ", and the selector compares it with a " + kindOf(right);
            }
            if (comparison.right() instanceof Identifier subject) {
                return typed(subject.name(), right) + ", and the selector compares it with a " + kindOf(left);
            }
        }
        String facts = Stream.concat(namesIn(comparison.left()), namesIn(comparison.right()))
                .distinct()
                .limit(MAX_REASONS)
                .map(this::fact)
                .collect(Collectors.joining(" and "));
        if (facts.isEmpty()) {
            return "the clause is the same for every message";
        }
        return comparison.relation().orders() && !(left instanceof Number)
                ? facts + ", and only numbers have an order"
                : facts;
    }

    private String whyUnknown(Expression side) {
        if (side instanceof Identifier identifier) {
            return fact(identifier.name());
        }
        if (!(side instanceof Arithmetic)) {
            return of(side, true).reason();
        }
        return namesIn(side)
                .filter(name -> !(fields.get(name) instanceof Number))
                .findFirst()
                .map(name -> fact(name, Number.class, "the selector does arithmetic with it"))
                .orElse("the selector divides by zero");
    }

    private static Stream<String> namesIn(Expression value) {
        if (value instanceof Arithmetic sum) {
            return Stream.concat(Stream.of(sum.first()), sum.steps().stream().map(Arithmetic.Step::operand))
                    .flatMap(Blame::namesIn);
        }
        if (value instanceof Comparison comparison) {
            return Stream.of(comparison.left(), comparison.right()).flatMap(Blame::namesIn);
        }
        if (value instanceof Not not) {
            return namesIn(not.operand());
        }
        if (value instanceof And and) {
            return and.operands().stream().flatMap(Blame::namesIn);
        }
        if (value instanceof Or or) {
            return or.operands().stream().flatMap(Blame::namesIn);
        }
        return Stream.ofNullable(nameOf(value));
    }

    private static @Nullable String nameOf(Expression leaf) {
        if (leaf instanceof Identifier identifier) {
            return identifier.name();
        }
        if (leaf instanceof In in) {
            return in.name();
        }
        if (leaf instanceof Like like) {
            return like.name();
        }
        return leaf instanceof IsNull isNull ? isNull.name() : null;
    }

    private String fact(String name, Class<?> needed, String otherwise) {
        Object value = fields.get(name);
        return value == null || needed.isInstance(value) ? fact(name) : typed(name, value) + ", and " + otherwise;
    }

    private String fact(String name) {
        return name + " is " + Mismatch.show(fields.get(name));
    }

    private static String typed(String name, Object value) {
        return name + " is the " + kindOf(value) + " " + Mismatch.show(value);
    }

    private static String kindOf(Object value) {
        if (value instanceof Number) {
            return "number";
        }
        return value instanceof Boolean ? "boolean" : "string";
    }
}
