package io.turnout.internal.selector;

/** A parsed expression with what type checking needs: its type, if the text shows it, and where it starts. */
record Operand(Expression expression, ValueType type, int column) {
    /** The expression, if it can be of the type that its user, an operator or the selector itself, needs. */
    Expression as(ValueType needed, String user) {
        if (type != needed && type != ValueType.ANY) {
            throw new SelectorException(
                    column, user + " needs " + needed.description + ", but this is " + type.description);
        }
        return expression;
    }

    String identifierFor(String operator) {
        if (expression instanceof Expression.Identifier identifier) {
            return identifier.name();
        }
        throw new SelectorException(
                column, operator + " needs an identifier on its left, but this is " + type.description);
    }

    void checkComparableWith(Operand left) {
        if (type != left.type && type != ValueType.ANY && left.type != ValueType.ANY) {
            throw new SelectorException(
                    column, "cannot compare " + left.type.description + " with " + type.description);
        }
    }
}
