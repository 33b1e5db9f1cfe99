package io.turnout.internal.amqp;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TagSetTest {
    @Property(seed = "1", tries = 300)
    void behavesAsASortedSet(@ForAll List<Byte> first, @ForAll List<Byte> second) {
        TreeSet<Long> expected = new TreeSet<>();
        TagSet tags = filled(first, expected);
        tags.addAll(filled(second, expected));
        List<Long> seen = new ArrayList<>();
        TagSet.decode(tags.encode()).forEach(seen::add);
        assertThat(seen, is(List.copyOf(expected)));
        assertThat(tags.size(), is((long) expected.size()));
        assertThat(
                tags.encode().length / 16L,
                is(expected.stream().filter(tag -> !expected.contains(tag - 1)).count()));
        for (long tag = 0; tag < 70; tag++) {
            assertThat(tags.contains(tag), is(expected.contains(tag)));
        }
    }

    @Test
    void aRangeIsItsFirstAndLastTag() {
        TagSet tags = filled(List.of((byte) 0, (byte) 2, (byte) 1), new TreeSet<>());
        assertThat(tags.encode(), is(Wire.hex("0000000000000001 0000000000000003")));
        tags.clear();
        assertThat(tags.isEmpty(), is(true));
    }

    @Test
    void theLargestTagEndsAWalk() {
        List<Long> seen = new ArrayList<>();
        TagSet.decode(Wire.hex("7ffffffffffffffe 7fffffffffffffff")).forEach(seen::add);
        assertThat(seen, contains(Long.MAX_VALUE - 1, Long.MAX_VALUE));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "00",
                "0000000000000000 0000000000000001",
                "0000000000000002 0000000000000001",
                "0000000000000001 0000000000000005 0000000000000005 0000000000000006"
            })
    void malformedRangesAreRefused(String bytes) {
        assertThrows(AmqpException.class, () -> TagSet.decode(Wire.hex(bytes)));
    }

    private static TagSet filled(List<Byte> values, Set<Long> model) {
        TagSet tags = new TagSet();
        for (byte value : values) {
            long tag = (value & 63) + 1L;
            tags.add(tag);
            model.add(tag);
        }
        return tags;
    }
}
