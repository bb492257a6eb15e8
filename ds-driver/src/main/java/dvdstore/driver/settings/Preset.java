package dvdstore.driver.settings;

import dvdstore.store.Names;
import java.util.List;
import java.util.Locale;

/** Settings that go by a name. */
public enum Preset {
    VMMARK3("1s"),
    VMMARK3_MEMORY("1.5s");

    private final String thinkTime;

    Preset(String thinkTime) {
        this.thinkTime = thinkTime;
    }

    static Preset parse(String text) {
        return Names.choose("preset", text, List.of(values()));
    }

    Settings settings() {
        return Settings.NONE
                .with(Setting.THREADS, 24)
                .with(Setting.THINK_TIME, thinkTime)
                .with(Setting.SEARCHES, 3)
                .with(Setting.SEARCH_BATCH, 3);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
