package io.turnout.benchmarks;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import io.turnout.benchmarks.provider.Provider;
import io.turnout.benchmarks.scenario.Scenario;
import java.io.StringReader;
import java.util.List;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class ChartTest {
    private final String svg = Chart.svg(List.of(
            new Comparison(Scenario.TRANSIENT, 10_000, Provider.ARTEMIS, 100),
            new Comparison(Scenario.RPC, 30, Provider.ACTIVEMQ, 300),
            new Comparison(Scenario.TX_100, 50, Provider.ARTEMIS, 100)));

    @Test
    void tenTimesIsHalfAsLongAsAHundredTimes() throws Exception {
        assertThat(2 * bar(2, "width"), is(bar(1, "width")));
    }

    @Test
    void theBarOfALossEndsWhereTheOthersBegin() throws Exception {
        assertThat(bar(3, "x") + bar(3, "width"), is(bar(1, "x")));
    }

    private int bar(int number, String attribute) throws XPathExpressionException {
        String path = "/*/*[local-name()='rect' and @x][" + number + "]/@" + attribute;
        return Integer.parseInt(
                XPathFactory.newDefaultInstance().newXPath().evaluate(path, new InputSource(new StringReader(svg))));
    }
}
