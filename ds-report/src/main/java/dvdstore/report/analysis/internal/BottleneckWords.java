package dvdstore.report.analysis.internal;

import static dvdstore.report.Text.figure;

import dvdstore.report.internal.Wait;
import java.util.Locale;

/** The parts of sentences in which {@link BottleneckRules} gives its evidence. */
record BottleneckWords(Symptoms seen, Symptoms.Sessions sessions, boolean knowsWaits) {
    String waitClause(String kind) {
        String what = kind.equals(Wait.LOG) ? "the log" : kind.equals(Wait.LOCKS) ? "locks" : "data files";
        return figure(sessions.in(kind)) + " of the " + figure(sessions.active()) + " active sessions waited for "
                + what
                + sessions.waits().stream()
                        .filter(wait -> wait.waitClass().equals(kind))
                        .findFirst()
                        .map(top -> " (mostly " + top.name() + ")")
                        .orElse("");
    }

    String queueClause() {
        Symptoms.Pool pool = seen.pool();
        return pool == null
                ? ""
                : "on average " + figure(pool.waiting()) + " calls waited for the "
                        + (seen.tier() == null ? "driver" : "web tier") + "'s pool, with " + figure(pool.inUse())
                        + " connections in use";
    }

    String loadClause() {
        return figure(seen.underWay()) + " orders were under way on average" + cpuClause();
    }

    String insideClause() {
        return figure(sessions.active()) + " of the " + figure(sessions.underWay())
                + " orders under way were in the database";
    }

    String runningClause() {
        return knowsWaits
                ? ", and this database alone had on average " + figure(sessions.in(Wait.CPU))
                        + " sessions running or ready to run"
                : "";
    }

    String cpuClause() {
        Symptoms.Machine machine = seen.machine();
        return machine == null ? "" : ", and " + state(machine);
    }

    /** The share of the driver and the tier, where they run beside the database. */
    String sharers() {
        Symptoms.Program tier = seen.tier();
        String shares = (seen.driver().alone()
                        ? ""
                        : ", the driver " + percent(seen.driver().cpuPercent()))
                + (tier == null || tier.alone() ? "" : ", the web tier " + percent(tier.cpuPercent()));
        return shares.isEmpty() || !knowsWaits ? "" : " (of which " + shares.substring(2) + ")";
    }

    String state(Symptoms.Machine machine) {
        return (seen.hosts().contains(machine) ? "the host" : "the database's machine")
                + (machine.name().isEmpty() ? "" : " " + machine.name()) + " was at " + percent(machine.cpuPercent())
                + " CPU"
                + (machine.stolenPercent() >= 1 ? " and " + percent(machine.stolenPercent()) + " stolen" : "");
    }

    static String capital(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    static String percent(double value) {
        return Math.round(value) + "%";
    }
}
