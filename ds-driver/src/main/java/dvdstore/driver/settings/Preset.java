package dvdstore.driver.settings;

import dvdstore.store.Names;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Settings that go by a name. */
public enum Preset {
    VMMARK3(1_000),
    VMMARK3_MEMORY(1_500);

    private final int thinkMillis;

    Preset(int thinkMillis) {
        this.thinkMillis = thinkMillis;
    }

    static Preset parse(String text) {
        return Names.choose("preset", text, List.of(values()));
    }

    Settings settings() {
        return Settings.NONE
                .set(Setting.THREADS, 24)
                .set(Setting.THINK_TIME, Duration.ofMillis(thinkMillis))
                .set(Setting.SEARCHES, 3)
                .set(Setting.SEARCH_BATCH, 3);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
