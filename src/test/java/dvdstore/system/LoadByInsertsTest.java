package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.store.PathUrls;
import dvdstore.system.support.Ds;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Servers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Changes a setting of the whole server, which would reach other tests' loads. */
@Isolated
class LoadByInsertsTest {
    @Test
    void withoutLocalInfileMysqlTakesInserts() {
        String url = Servers.MYSQL.local().url();
        String server = PathUrls.withDatabase(url, "");
        assertThat(InProcess.number(server, "SELECT @@log_bin")).isOne();
        InProcess.sql(server, "SET GLOBAL local_infile = OFF");
        try {
            assertThat(Ds.call("load", "--db", url, "--size=1MB").expect(0).err())
                    .contains("local_infile is off");
        } finally {
            InProcess.sql(server, "SET GLOBAL local_infile = ON");
        }
        assertThat(LoadTest.fingerprint(url)).isEqualTo(Servers.FINGERPRINT);
    }
}
