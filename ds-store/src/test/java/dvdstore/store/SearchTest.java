package dvdstore.store;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class SearchTest {
    @Property(seed = "1")
    void noEngineEverSeesAnOperator(@ForAll @StringLength(max = Limits.SEARCH_TEXT) String text) {
        assertThat(Search.words(Search.By.TITLE, text).routineWords())
                .matches("[a-z]{3,30}( [a-z]{3,30})*")
                .hasSizeLessThanOrEqualTo(250);
    }

    @Test
    void caseRepeatsAndPunctuationDoNotCount() {
        assertThat(Search.words(Search.By.TITLE, " -MoonFall, \"ashgate*\" & moonfall")
                        .routineWords())
                .isEqualTo("moonfall ashgate");
    }
}
