package io.turnout.internal.selector;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MismatchTest {
    private static final Map<String, Object> MESSAGE =
            Map.of("region", "eu", "amount", "500", "n", 5, "zero", 0, "urgent", false);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            region = 'eu' AND amount > 100       | amount > 100                  | amount is the string "500", and the selector compares it with a number
            100 < amount                         | 100 < amount                  | amount is the string "500", and the selector compares it with a number
            n = '5'                              | n = '5'                       | n is the number 5, and the selector compares it with a string
            n > 1 and ( region='us' ) and urgent | region='us'                   | region is "eu"
            n > 1 AND urgent                     | urgent                        | urgent is false
            region                               | region                        | region is the string "eu", and the selector uses it as a boolean
            colour = 'red'                       | colour = 'red'                | colour is not set
            NOT colour = 'red'                   | NOT colour = 'red'            | colour is not set
            NOT (n = 5 AND region = 'eu')        | NOT (n = 5 AND region = 'eu') | n is 5; region is "eu"
            n = 5 AND (n < 0 OR region = 'us')   | n < 0 OR region = 'us'        | n is 5; region is "eu"
            n BETWEEN 6 AND 9 AND zero = 0       | n BETWEEN 6 AND 9             | n is 5
            n NOT BETWEEN 1 AND 9                | n NOT BETWEEN 1 AND 9         | n is 5
            region NOT IN ('eu', 'us')           | region NOT IN ('eu', 'us')    | region is "eu"
            n IN ('5')                           | n IN ('5')                    | n is the number 5, and IN takes only strings
            n LIKE '5%'                          | n LIKE '5%'                   | n is the number 5, and LIKE takes only strings
            region IS NULL                       | region IS NULL                | region is "eu"
            amount * 2 > 1                       | amount * 2 > 1                | amount is the string "500", and the selector does arithmetic with it
            n / zero > 1                         | n / zero > 1                  | the selector divides by zero
            n + zero > 9                         | n + zero > 9                  | n is 5 and zero is 0
            region > amount                      | region > amount               | region is "eu" and amount is "500", and only numbers have an order
            1 = 2                                | 1 = 2                         | the clause is the same for every message
            """)
    void theFailingClauseIsNamedWithItsValue(String selector, String clause, String reason) {
        assertThat(Selector.compile(selector).whyNot(MESSAGE::get), is(new Mismatch(clause, reason)));
    }

    @Test
    void everyRefusalHasAClauseThatFailsByItself() {
        Random random = new Random(9);
        for (int round = 0; round < 3000; round++) {
            Selector selector = Selector.compile(condition(random, 3));
            Mismatch mismatch = selector.whyNot(MESSAGE::get);

            assertThat(selector.text(), mismatch == null, is(selector.matches(MESSAGE::get)));
            if (mismatch != null) {
                assertThat(selector.text(), containsString(mismatch.clause()));
                assertThat(selector.text(), Selector.compile(mismatch.clause()).matches(MESSAGE::get), is(false));
            }
        }
    }

    private static String condition(Random random, int depth) {
        String name = List.of("region", "amount", "n", "urgent", "absent").get(random.nextInt(5));
        List<String> tests = List.of(
                "", " = 5", " <> 'eu'", " IS NULL", " NOT IN ('eu')", " NOT BETWEEN 1 AND n", " - 1 > 3", " LIKE 'e%'");
        return switch (depth == 0 ? 0 : random.nextInt(5)) {
            case 0 -> name + tests.get(random.nextInt(tests.size()));
            case 1 -> "NOT (" + condition(random, depth - 1) + ")";
            case 2 -> "(" + condition(random, depth - 1) + ") AND " + condition(random, depth - 1);
            case 3 -> condition(random, depth - 1) + " OR " + condition(random, depth - 1);
            default -> "(" + condition(random, depth - 1) + ") = urgent";
        };
    }
}
