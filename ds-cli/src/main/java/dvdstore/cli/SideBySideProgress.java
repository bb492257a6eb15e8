package dvdstore.cli;

import dvdstore.loader.Progress;
import java.util.ArrayList;
import java.util.List;

/** The progress of several databases, as whole lines on standard error that each name their database. Thread-safe. */
final class SideBySideProgress {
    private final int count;
    private final List<One> underWay = new ArrayList<>();
    private int ended;

    SideBySideProgress(int count) {
        this.count = count;
    }

    /** Counts as under way until it is ended. */
    synchronized One of(String name) {
        One one = new One(name);
        underWay.add(one);
        return one;
    }

    synchronized void print() {
        System.err.println(ended + " of " + count + " ended, " + underWay.size() + " under way, "
                + (count - ended - underWay.size()) + " waiting");
        underWay.forEach(one -> System.err.println("  " + one.name + ": " + one.phase));
    }

    final class One implements Progress {
        private final String name;
        private volatile Phase phase = new Phase("starting", 0, 0);

        private One(String name) {
            this.name = name;
        }

        @Override
        public void phase(String phaseName, long done, long total) {
            phase = new Phase(phaseName, done, total);
        }

        @Override
        public void advance(long units) {
            phase.advance(units);
        }

        @Override
        public void note(String message) {
            synchronized (SideBySideProgress.this) {
                System.err.println(name + ": " + message);
            }
        }

        /** Shows the first line of how it ended; the summary has the rest. */
        void end(String how) {
            synchronized (SideBySideProgress.this) {
                underWay.remove(this);
                ended++;
                note(how.lines().findFirst().orElse("") + " (" + ended + " of " + count + " ended)");
            }
        }
    }
}
