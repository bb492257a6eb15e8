package dvdstore.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({"85ms, 85", "1.5s, 1500", "10m, 600000", "2h, 7200000", "1h30m, 5400000", "0, 0", "2 min, 120000"})
    void readsUnits(String text, long millis) {
        assertThat(Durations.parse(text)).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "1,5s", "-1s", "1d", "5s later", "999999999h"})
    void refusesTheRest(String text) {
        assertThatThrownBy(() -> Durations.parse(text)).isInstanceOf(Problem.class);
    }

    @Property(seed = "1")
    void readsBackWhatItWrites(@ForAll @LongRange(max = 30_000_000) long amount, @ForAll boolean whole) {
        Duration time = whole ? Duration.ofSeconds(amount) : Duration.ofMillis(amount);
        assertThat(Durations.parse(Durations.format(time))).isEqualTo(time);
    }
}
