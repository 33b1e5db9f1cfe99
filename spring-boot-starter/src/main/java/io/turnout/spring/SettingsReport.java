package io.turnout.spring;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Says why the application did not start. It precedes Boot's report, which would print a misspelt password's value. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class SettingsReport implements FailureAnalyzer {
    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof BadSetting bad) {
                return new FailureAnalysis(bad.fault + ".", bad.remedy + ".", bad);
            }
            if (cause instanceof UnboundConfigurationPropertiesException unbound) {
                return unknownProperties(unbound);
            }
        }
        return null;
    }

    private static @Nullable FailureAnalysis unknownProperties(UnboundConfigurationPropertiesException unbound) {
        List<String> names = unbound.getUnboundProperties().stream()
                .map(property -> property.getName().toString())
                .filter(name -> name.startsWith("turnout."))
                .toList();
        if (names.isEmpty()) {
            return null;
        }
        return new FailureAnalysis(
                "Turnout has no property " + String.join(" or ", names) + ".",
                "Correct or remove it. The broker and login are turnout.url, turnout.user and turnout.password, and an"
                        + " option without a property of its own goes in the URL.",
                unbound);
    }
}
