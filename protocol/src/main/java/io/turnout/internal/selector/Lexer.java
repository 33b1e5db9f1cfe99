package io.turnout.internal.selector;

import io.turnout.internal.selector.Token.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;

/** Cuts a selector into tokens. */
final class Lexer {
    private static final String WHITE_SPACE = " \t\f\r\n";
    private static final Set<String> KEYWORDS =
            Set.of("null", "true", "false", "not", "and", "or", "between", "like", "in", "is", "escape");
    private static final List<String> SYMBOLS_LONGEST_FIRST =
            List.of("<>", "<=", ">=", "=", "<", ">", "+", "-", "*", "/", "(", ")", ",");

    private final String text;
    private final Matcher number;
    private int position;

    Lexer(String text) {
        this.text = text;
        this.number = NumberLiterals.SYNTAX.matcher(text);
    }

    Token next() {
        while (position < text.length() && WHITE_SPACE.indexOf(text.charAt(position)) >= 0) {
            position++;
        }
        if (position == text.length()) {
            return take(Kind.END, position);
        }
        int first = text.codePointAt(position);
        if (first == '\'') {
            return quoted(Kind.STRING, '\'');
        }
        if (first == '"') {
            return quotedIdentifier();
        }
        if (Character.isJavaIdentifierStart(first)) {
            return word();
        }
        if (number.region(position, text.length()).lookingAt()) {
            return take(Kind.NUMBER, number.end());
        }
        return symbol(first);
    }

    /** The offset just past the last token. */
    int position() {
        return position;
    }

    private Token word() {
        int end = position;
        while (end < text.length() && Character.isJavaIdentifierPart(text.codePointAt(end))) {
            end = text.offsetByCodePoints(end, 1);
        }
        boolean reserved = KEYWORDS.contains(text.substring(position, end).toLowerCase(Locale.ROOT));
        return take(reserved ? Kind.KEYWORD : Kind.IDENTIFIER, end);
    }

    private Token quotedIdentifier() {
        Token identifier = quoted(Kind.IDENTIFIER, '"');
        if (identifier.text().isEmpty()) {
            throw identifier.error("a quoted identifier cannot be empty; strings take single quotes");
        }
        return identifier;
    }

    private Token quoted(Kind kind, char quote) {
        int column = position + 1;
        StringBuilder content = new StringBuilder();
        while (true) {
            int close = text.indexOf(quote, position + 1);
            if (close < 0) {
                throw new SelectorException(column, "the " + quote + " that opens here is never closed");
            }
            content.append(text, position + 1, close);
            position = close + 1;
            if (position == text.length() || text.charAt(position) != quote) {
                return new Token(kind, content.toString(), column);
            }
            content.append(quote);
        }
    }

    private Token symbol(int first) {
        for (String symbol : SYMBOLS_LONGEST_FIRST) {
            if (text.startsWith(symbol, position)) {
                return take(Kind.SYMBOL, position + symbol.length());
            }
        }
        String shown = first > ' ' && first <= '~' ? "'" + (char) first + "'" : String.format("U+%04X", first);
        String advice = switch (first) {
            case '!' -> "; write <> or NOT";
            case '&' -> "; write AND";
            case '|' -> "; write OR";
            case '.' -> "; put a name that contains it in double quotes";
            default -> "";
        };
        throw new SelectorException(position + 1, "unexpected character " + shown + advice);
    }

    private Token take(Kind kind, int end) {
        Token token = new Token(kind, text.substring(position, end), position + 1);
        position = end;
        return token;
    }
}
