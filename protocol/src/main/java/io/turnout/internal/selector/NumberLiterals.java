package io.turnout.internal.selector;

import java.util.Locale;
import java.util.regex.Pattern;

/** Java's numeric literals. Every exact literal is a long, since JMS gives them that range with or without an L. */
final class NumberLiterals {
    private static final String DIGITS = "(?:\\d(?:[\\d_]*\\d)?)";
    private static final String HEX_DIGITS = "(?:\\p{XDigit}(?:[\\p{XDigit}_]*\\p{XDigit})?)";
    private static final String EXPONENT = "(?:e[+-]?" + DIGITS + ")";
    private static final String APPROXIMATE = String.join(
            "|",
            "0x(?:" + HEX_DIGITS + "?\\." + HEX_DIGITS + "|" + HEX_DIGITS + "\\.?)p[+-]?" + DIGITS + "[fd]?",
            "(?:" + DIGITS + "\\." + DIGITS + "?|\\." + DIGITS + ")" + EXPONENT + "?[fd]?",
            DIGITS + "(?:" + EXPONENT + "[fd]?|[fd])");
    private static final String EXACT = "(?:0x" + HEX_DIGITS + "|0b[01](?:[01_]*[01])?|" + DIGITS + ")l?";

    static final Pattern SYNTAX = Pattern.compile(APPROXIMATE + "|" + EXACT, Pattern.CASE_INSENSITIVE);

    private static final Pattern EXACT_SYNTAX = Pattern.compile(EXACT);
    private static final Pattern ZERO = Pattern.compile("0x[0.]+p.*|[0.]+(?:[efd].*)?");

    private NumberLiterals() {}

    /** The sign is read with the digits, because the smallest long has no positive twin. */
    static Number value(Token token, boolean negative) {
        String text = token.text().replace("_", "").toLowerCase(Locale.ROOT);
        if (!EXACT_SYNTAX.matcher(text).matches()) {
            return approximate(token, text, negative ? "-" : "");
        }
        String digits = text.replace("l", "");
        try {
            if (!digits.startsWith("0")) {
                return Long.parseLong(negative ? "-" + digits : digits);
            }
            return negative ? -bits(digits) : bits(digits);
        } catch (NumberFormatException e) {
            throw token.error(
                    digits.matches("0[0-7]*[89]\\d*")
                            ? "a number with a leading 0 is octal, and cannot contain 8 or 9"
                            : "the number is outside the range of a long");
        }
    }

    private static long bits(String digits) {
        if (digits.startsWith("0x")) {
            return Long.parseUnsignedLong(digits.substring(2), 16);
        }
        if (digits.startsWith("0b")) {
            return Long.parseUnsignedLong(digits.substring(2), 2);
        }
        return Long.parseUnsignedLong(digits, 8);
    }

    private static Number approximate(Token token, String text, String sign) {
        boolean single = text.endsWith("f");
        double value = single ? Float.parseFloat(sign + text) : Double.parseDouble(sign + text);
        if (Double.isInfinite(value) || (value == 0 && !ZERO.matcher(text).matches())) {
            throw token.error("the number is outside the range of a " + (single ? "float" : "double"));
        }
        if (single) {
            return (float) value;
        }
        return value;
    }
}
