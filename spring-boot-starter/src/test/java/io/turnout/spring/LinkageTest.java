package io.turnout.spring;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Boot chooses the versions of Netty and Jackson, whichever Turnout was built with. Boot 3 has Netty 4.1. */
@Tag("interop")
class LinkageTest {
    @Test
    void whatTheClientAndBrokerUseOfTheirLibrariesIsInBootsVersions() {
        JavaClasses classes =
                new ClassFileImporter().importPackages("io.turnout.jms", "io.turnout.broker", "io.turnout.internal");

        List<String> missing = classes.stream()
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .map(JavaAccess::getTarget)
                .filter(target -> target.getOwner().getName().matches("(io\\.netty|com\\.fasterxml)\\..*"))
                .filter(target -> target.resolveMember().isEmpty())
                .map(AccessTarget::getFullName)
                .distinct()
                .toList();

        assertThat(missing, empty());
    }
}
