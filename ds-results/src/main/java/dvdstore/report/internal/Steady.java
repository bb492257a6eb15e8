package dvdstore.report.internal;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether the load stayed level while it was measured. A drift is the change along the best straight line over the
 * longest stretch between events.
 *
 * @param verdict null if the run is too short, or too noisy, to tell
 * @param opm the drift of OPM
 * @param mean that of the mean response time, which is where a run at a set rate drifts
 * @param seconds how many undisturbed seconds were judged
 */
public record Steady(
        @Nullable Boolean verdict,
        @JsonIgnore Change opm,
        @JsonIgnore Change mean,
        int seconds,
        List<Shift> shifts,
        @JsonIgnore double mattersPercent) {
    public static final Steady UNKNOWN =
            new Steady(null, Change.UNKNOWN, Change.UNKNOWN, 0, List.of(), Change.MATTERS_PERCENT);

    /** A change of level that no event explains. The figure is a {@link Figure#key}. */
    public record Shift(int start, String figure, double changePercent) {}

    @JsonProperty
    public double driftPercent() {
        return opm.changePercent();
    }

    @JsonProperty
    public double marginPercent() {
        return opm.marginPercent();
    }

    @JsonAnyGetter
    Map<String, Double> otherFigures() {
        Map<String, Double> figures = new TreeMap<>();
        figures.putAll(Map.of("lowPercent", opm.lowPercent(), "highPercent", opm.highPercent()));
        figures.putAll(Map.of("meanDriftPercent", mean.changePercent(), "meanMarginPercent", mean.marginPercent()));
        figures.putAll(Map.of("meanLowPercent", mean.lowPercent(), "meanHighPercent", mean.highPercent()));
        return figures;
    }

    /** Of an unsteady load, the direction of its first shift or else of its drift. Unknown if only one target of several moved. */
    @JsonProperty
    public Conclusion conclusion() {
        Stream<Change> drifts = Stream.of(opm, mean).filter(drift -> drift.exceeds(mattersPercent));
        Optional<Conclusion> moved = Stream.concat(
                        shifts.stream().map(Shift::changePercent), drifts.map(Change::changePercent))
                .map(percent -> percent > 0 ? Conclusion.HIGHER : Conclusion.LOWER)
                .findFirst();
        return Objects.equals(verdict, true) ? Conclusion.SAME : moved.orElse(Conclusion.UNKNOWN);
    }

    public Steady withVerdict(@Nullable Boolean judged) {
        return new Steady(judged, opm, mean, seconds, shifts, mattersPercent);
    }
}
