package dvdstore.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhenTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2026-04-02T12:00+02:00[Europe/Berlin]");

    @ParameterizedTest
    @CsvSource({
        "12h, 2026-04-01T22:00:00Z, 0",
        "2 d, 2026-03-31T10:00:00Z, 0",
        "1W, 2026-03-26T11:00:00Z, 0",
        "2026-03-29, 2026-03-28T23:00:00Z, 82800",
        "2026-01-31 09:30, 2026-01-31T08:30:00Z, 60",
        "2026-01-31T09:30:05Z, 2026-01-31T09:30:05Z, 1",
        "2026-01-31T09:30-05:00, 2026-01-31T14:30:00Z, 60"
    })
    void datesAndAgesAreInTheLocalZone(String text, Instant from, long seconds) {
        assertThat(When.parse(text, NOW)).isEqualTo(new When(from, from.plus(Duration.ofSeconds(seconds))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "7", "-7d", "01/02/2026", "2026-02-30", "last week"})
    void anythingElseIsRefused(String text) {
        assertThatThrownBy(() -> When.parse(text, NOW)).hasMessageContaining("is not a date or an age");
    }
}
