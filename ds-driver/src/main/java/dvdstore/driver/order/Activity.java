package dvdstore.driver.order;

import dvdstore.driver.settings.Profile;

/** A profile on a run's clock: it starts with the measurement, wherever the warm-up ends. Thread-safe. */
record Activity(Profile profile, RunClock clock) {
    boolean isActive(long second) {
        return profile.isActive(second - clock.zeroSecond());
    }

    /** The first active second from this one on. */
    long nextActive(long second) {
        int zero = clock.zeroSecond();
        return profile.nextActive(second - zero) + zero;
    }

    /** The first second after the burst, or the warm-up, that this active second is in. */
    long endOfBurst(long second) {
        int zero = clock.zeroSecond();
        return profile.endOfBurst(second - zero) + zero;
    }
}
