package dvdstore.driver.order;

import dvdstore.driver.settings.Profile;
import dvdstore.report.internal.Step;

/** A profile on a run's clock: it starts with the measurement, wherever the warm-up ends. Thread-safe. */
record Activity(Profile profile, RunClock clock) {
    /** From 0 to 1. */
    double share(long second) {
        return profile.percentAt(second - clock.zeroSecond()) / Step.FULL;
    }

    /** How many of so many users are at work: the first ones, and at least one unless the share is 0. */
    int users(long second, int all) {
        return (int) Math.ceil(share(second) * all - 1e-9);
    }

    /** The first later second at which the share may be another. */
    long nextChange(long second) {
        int zero = clock.zeroSecond();
        return profile.nextChange(second - zero) + zero;
    }

    /** The first second after the burst, or the warm-up, that this active second is in. */
    long endOfBurst(long second) {
        int zero = clock.zeroSecond();
        return profile.endOfBurst(second - zero) + zero;
    }
}
