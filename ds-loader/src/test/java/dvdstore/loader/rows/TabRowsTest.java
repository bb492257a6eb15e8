package dvdstore.loader.rows;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class TabRowsTest {
    private static String written(Consumer<TabRows> write) {
        TabRows out = new TabRows();
        write.accept(out);
        return new String(out.buffer(), 0, out.size(), US_ASCII);
    }

    @Property(seed = "1", tries = 5_000)
    void numbersOfAnyLengthAreSpelledAsJavaSpellsThem(
            @ForAll @LongRange(min = 0) long bits,
            @ForAll @IntRange(max = 62) int shift,
            @ForAll @IntRange(max = 19) int digits) {
        long value = bits >>> shift;
        assertThat(written(out -> out.appendNumber(value))).isEqualTo(Long.toString(value));
        assertThat(written(out -> out.appendDigits(value, digits)))
                .isEqualTo("%019d".formatted(value).substring(19 - digits));
    }

    @Test
    void everyGroupOfFourDigitsIsRightInBothHalves() {
        TabRows out = new TabRows();
        StringBuilder expected = new StringBuilder();
        for (long group = 0; group < 10_000; group++) {
            out.appendNumber(group * 10_001);
            expected.append(group * 10_001);
        }
        assertThat(new String(out.buffer(), 0, out.size(), US_ASCII)).isEqualTo(expected.toString());
    }

    @Property(seed = "1", tries = 500)
    void datesAreIso(@ForAll @IntRange(max = 100_000) int day) {
        assertThat(written(out -> out.date(day))).isEqualTo(LocalDate.ofEpochDay(day) + "\t");
    }
}
