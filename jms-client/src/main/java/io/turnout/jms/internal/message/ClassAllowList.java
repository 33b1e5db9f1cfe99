package io.turnout.jms.internal.message;

import java.io.ObjectInputFilter;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The classes that an ObjectMessage may be read as: the JDK's value and collection types, and the application's. */
public final class ClassAllowList {
    static final String OPTION = "allowedClasses";
    static final String MAX_DEPTH = "maxdepth=";

    private static final int DEFAULT_MAX_DEPTH = 32;
    private static final Pattern CLASS_PATTERN = Pattern.compile(
            "!?([\\p{javaJavaIdentifierPart}.]+|[\\p{javaJavaIdentifierPart}.]*\\*|[\\p{javaJavaIdentifierPart}.]+\\.\\*\\*)");
    private static final Pattern DEPTH_PATTERN = Pattern.compile(MAX_DEPTH + "[1-9]\\d{0,8}");
    private static final String JDK_TYPES = """
            java.lang.Boolean java.lang.Byte java.lang.Character java.lang.Double java.lang.Enum java.lang.Float
            java.lang.Integer java.lang.Long java.lang.Number java.lang.Object java.lang.Short java.lang.String
            java.lang.String$CaseInsensitiveComparator java.lang.StringBuffer java.lang.StringBuilder
            java.lang.Comparable java.io.Serializable java.math.* java.net.URI java.time.** java.util.*
            java.sql.Date java.sql.Time java.sql.Timestamp sun.util.calendar.ZoneInfo
            java.util.concurrent.Concurrent* java.util.concurrent.CopyOnWrite* java.util.concurrent.TimeUnit
            java.util.concurrent.atomic.AtomicBoolean java.util.concurrent.atomic.AtomicInteger
            java.util.concurrent.atomic.AtomicLong java.util.concurrent.locks.*""";

    private final String patterns;
    private final int maxDepth;

    /** Made for the first ObjectMessage, since the JDK's filters are slow to load and most programs need none. */
    private volatile @Nullable ObjectInputFilter classes;

    private ClassAllowList(String patterns, int maxDepth) {
        this.patterns = patterns;
        this.maxDepth = maxDepth;
    }

    /**
     * Takes class patterns as {@link ObjectInputFilter.Config#createFilter} does, and {@code maxdepth=N}.
     *
     * @throws IllegalArgumentException if a pattern is malformed
     */
    public static ClassAllowList of(List<String> patterns) {
        int maxDepth = DEFAULT_MAX_DEPTH;
        StringJoiner filter = new StringJoiner(";");
        for (String pattern : patterns) {
            if (DEPTH_PATTERN.matcher(pattern).matches()) {
                maxDepth = Integer.parseInt(pattern.substring(MAX_DEPTH.length()));
            } else if (CLASS_PATTERN.matcher(pattern).matches()) {
                filter.add(pattern);
            } else {
                throw new IllegalArgumentException(
                        "'" + pattern + "' in " + OPTION
                                + " is not of the form com.acme.Order, com.acme.*, com.acme.**, !com.acme.Secret or maxdepth=100");
            }
        }
        ClassAllowList list = new ClassAllowList(filter.add(JDK_TYPES).toString(), maxDepth);
        if (!patterns.isEmpty()) {
            // The JDK refuses a few patterns more, and should do so now.
            list.classes();
        }
        return list;
    }

    boolean admits(ObjectInputFilter.FilterInfo candidate) {
        return classes().checkInput(candidate) == ObjectInputFilter.Status.ALLOWED;
    }

    int maxDepth() {
        return maxDepth;
    }

    private ObjectInputFilter classes() {
        ObjectInputFilter made = classes;
        if (made == null) {
            made = ObjectInputFilter.Config.createFilter(patterns.replaceAll("\\s+", ";"));
            classes = made;
        }
        return made;
    }
}
