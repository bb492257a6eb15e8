package dvdstore.loader.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class GrantsTest {
    @Test
    void addsUpGlobalAndMatchingGrants() {
        List<String> grants = List.of(
                "GRANT SELECT ON *.* TO `u`@`%`",
                "GRANT INSERT, CREATE ROUTINE ON `lab\\_%`.* TO `u`@`%`",
                "GRANT ALL PRIVILEGES ON `other`.* TO `u`@`%`");
        List<String> needed = List.of("SELECT", "INSERT", "CREATE", "CREATE ROUTINE");
        assertThat(Grants.missing(grants, "lab_1", needed)).containsExactly("CREATE");
        assertThat(Grants.missing(grants, "labx1", needed)).containsExactly("INSERT", "CREATE", "CREATE ROUTINE");
        assertThat(Grants.missing(grants, "other", needed)).isEmpty();
    }
}
