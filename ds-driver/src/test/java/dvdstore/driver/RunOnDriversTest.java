package dvdstore.driver;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdstore.driver.settings.ConfigFile;
import dvdstore.driver.settings.RunPlan;
import dvdstore.driver.settings.Setting;
import dvdstore.driver.settings.Settings;
import dvdstore.report.Resources;
import dvdstore.report.ResultFolder;
import dvdstore.report.RunInfo;
import dvdstore.report.Second;
import dvdstore.store.Problem;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RunOnDriversTest {
    private static final RunListener PLAIN = new RunListener() {
        @Override
        public void note(String message) {}

        @Override
        public void started(RunInfo info, ResultFolder folder) {}

        @Override
        public void second(List<Second> targets, List<Resources.Sample> samples) {}
    };

    @Test
    void aCallerThatCannotReachDriversIsRefusedInsteadOfDrivingFromHere() {
        Settings flags = Settings.NONE.with(Setting.DRIVER, "ssh://a").with(Setting.TARGET, "http://127.0.0.1:1");
        RunPlan plan = RunPlan.of(flags, ConfigFile.NONE, Optional.empty());
        assertThatThrownBy(() -> new Run(plan, new Run.Context("test", target -> null), PLAIN))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("can use driver machines");
    }
}
