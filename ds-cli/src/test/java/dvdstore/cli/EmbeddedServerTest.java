package dvdstore.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EmbeddedServerTest {
    @Test
    void aFailedStartNamesTheLikelyCauseOnThatSystem() {
        assertThat(EmbeddedServer.likelyCause("Windows Server 2022", "root"))
                .contains("Visual C++")
                .doesNotContain("unshare");
        assertThat(EmbeddedServer.likelyCause("Linux", "root")).contains("unshare");
        assertThat(EmbeddedServer.likelyCause("Linux", "ann")).isEmpty();
        assertThat(EmbeddedServer.likelyCause("Mac OS X", "root")).isEmpty();
    }
}
