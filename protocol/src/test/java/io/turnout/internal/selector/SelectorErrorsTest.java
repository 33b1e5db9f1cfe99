package io.turnout.internal.selector;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorErrorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a = | 4 | expected an operand but found the end of the selector
            = 5 | 1 | expected an operand but found '='
            a == 5 | 4 | expected an operand
            a = 1 AND | 10 | expected an operand
            a = 1 b | 7 | found the identifier b
            a = b = c | 7 | expected an operator
            (a = 1 | 7 | expected ')'
            a != 1 | 3 | write <> or NOT
            a.b = 1 | 2 | double quotes
            a = ☃ | 5 | U+2603
            a = 'x | 5 | never closed
            "a = 1 | 1 | never closed
            a = "" | 5 | cannot be empty
            a = NULL | 5 | IS NULL
            a IS 5 | 6 | expected 'NULL'
            a NOT 5 | 7 | BETWEEN, IN or LIKE
            a < 'x' | 5 | '<' needs a number, but this is a string
            TRUE >= a | 1 | '>=' needs a number, but this is a condition
            1 = 'x' | 5 | cannot compare a number with a string
            a + 'x' = 1 | 5 | arithmetic needs a number
            -'x' = 1 | 2 | a sign needs a number
            a + 1 | 1 | a selector needs a condition
            'x' | 1 | a selector needs a condition
            a AND 1 | 7 | AND needs a condition
            NOT 'x' | 5 | NOT needs a condition
            a BETWEEN 'a' AND 'b' | 11 | BETWEEN needs a number
            a BETWEEN 1 OR 2 | 13 | expected 'AND'
            a IN () | 7 | expected a string
            a IN ('x', 2) | 12 | expected a string
            'x' IN ('x') | 1 | IN needs an identifier
            a + 1 IS NULL | 1 | IS NULL needs an identifier
            a LIKE 7 | 8 | expected a string
            a LIKE 'x' ESCAPE 'ab' | 19 | exactly one character
            a LIKE 'x!' ESCAPE '!' | 8 | ends with its escape character
            a = 9223372036854775808 | 5 | range of a long
            a = -9223372036854775809 | 6 | range of a long
            a = 0x10000000000000000 | 5 | range of a long
            a = 09 | 5 | octal
            a = 1e39f | 5 | range of a float
            a = 1e-400 | 5 | range of a double
            a = 1_ | 6 | expected an operator
            """)
    void anErrorGivesItsColumnAndCause(String text, int column, String cause) {
        SelectorException error = refusal(text);
        assertThat(error.getMessage(), containsString(cause));
        assertThat(error.getMessage(), containsString("column " + column + ":"));
        assertThat(error.column(), is(column));
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL", "true", "FALSE", "not", "AND", "Or", "BETWEEN", "like", "IN", "IS", "escape"})
    void aReservedWordIsNoIdentifier(String word) {
        refusal(word + " = 0");
    }

    @Test
    void controlCharactersNeverReachAMessage() {
        assertThat(refusal("a \"b\n\033[2J\"").getMessage(), containsString("found an identifier"));
    }

    @ParameterizedTest
    @CsvSource({"(, )", "'NOT ', ''", "-, ''"})
    void nestingIsLimitedToOneHundred(String open, String close) {
        Selector deepest = Selector.compile(open.repeat(100) + "a = 1" + close.repeat(100));
        assertThat(deepest.matches(name -> 1), is(true));

        SelectorException error = refusal(open.repeat(10_000) + "a = 1" + close.repeat(10_000));
        assertThat(error.getMessage(), containsString("at most 100 deep"));
        assertThat(error.column(), is(100 * open.length() + 1));
    }

    @Test
    void lengthIsLimitedTo64KibOfUtf8() {
        assertThat(Selector.compile("a" + " ".repeat(65_535)).matches(name -> true), is(true));
        assertThat(refusal("a" + " ".repeat(65_536)).column(), is(65_537));
        assertThat(refusal("é".repeat(40_000)).getMessage(), containsString("column 32769: a selector may be at most"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a='x' | ` AND a='x'` | ``
            a='y' | ` OR a='z'` | ` OR a='x'`
            0 | +1*1 | =6000
            a IN ('y' | ,'z' | ,'x')
            0 | 0 | =0
            """)
    void aLongFlatSelectorWorks(String first, String repeated, String last) {
        Selector selector = Selector.compile(first + repeated.repeat(6_000) + last);
        assertThat(selector.matches(name -> "x"), is(true));
        assertThat(SelectorPlanner.plan(selector), is(not(empty())));
    }

    private static SelectorException refusal(String text) {
        return assertThrows(SelectorException.class, () -> Selector.compile(text));
    }
}
