package dvdstore.study.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.driver.settings.TargetPlan;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SweepPlanTest {
    private static SweepPlan plan(Settings flags) {
        return new SweepPlan(
                flags.with(Setting.TARGET, "", List.of("http://a", "http://b")), ConfigFile.NONE, Optional.empty());
    }

    @Test
    void eachRunGetsItsLoadAndASeedOfItsOwn() {
        SweepPlan plan = plan(Settings.NONE.with(SweepSettings.THREADS, "", List.of("4", "16")));
        Series.Load first = plan.series().next(List.of()).orElseThrow();
        assertThat(plan.run(first).targets()).extracting(TargetPlan::threads).containsExactly(4, 4);
        assertThat(plan.run(first).settings().get(Setting.SEED))
                .isNotEqualTo(plan.run(first).settings().get(Setting.SEED));
        assertThat(plan.describe()).containsEntry("threads", "4,16").doesNotContainKey("seed");
    }

    @Test
    void aSweepWithNothingToVaryIsRefused() {
        assertThatThrownBy(() -> plan(Settings.NONE)).hasMessageContaining("nothing to vary");
    }
}
