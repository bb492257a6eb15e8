package dvdstore.driver.settings;

import dvdstore.store.internal.Urls;
import java.util.Optional;

/** One target of a run, with every source of settings applied. */
public record TargetPlan(String name, Settings settings) {
    public String url() {
        return settings.get(Setting.TARGET);
    }

    public boolean isDirect() {
        return Urls.isJdbc(url());
    }

    /** Of all shards together. */
    public int threads() {
        return settings.get(Setting.THREADS);
    }

    public Profile profile() {
        return settings.get(Setting.PROFILE);
    }

    /** The URL of its database, where that is known. */
    public Optional<String> databaseUrl() {
        return isDirect() ? Optional.of(url()) : settings.find(Setting.DB);
    }
}
