package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.system.support.Ds;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ListTest {
    private static final Path FIRST_RELEASE = Ds.PROJECT.resolve("src/test/resources/format-1");

    @Test
    void theFirstReleasesResultsAreListedAndFiltered() {
        assertThat(Ds.call("list", FIRST_RELEASE).expect(0).out())
                .contains("  sweep, incomplete  ", "OPM of faster 1 thread against sweep: higher (+135.8%).")
                .doesNotContain("01-1-thread-run-1  ", "unreadable");
        JsonNode found = Ds.call(
                        "list",
                        FIRST_RELEASE,
                        "--json",
                        "--kind=run",
                        "--label=purpose=fixture",
                        "--match=127.0.0.1:15432",
                        "--since=2026-12-25T07:05:47Z",
                        "--until=2026-12-25T07:05Z")
                .expect(0)
                .json();
        assertThat(found.get("results")
                        .valueStream()
                        .map(result -> result.get("folder").asString()))
                .containsExactly(FIRST_RELEASE.resolve("result").toString());
    }
}
