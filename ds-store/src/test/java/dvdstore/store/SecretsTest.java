package dvdstore.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "jdbc:postgresql://h/d?user=u&password=a;b c&ssl=true | jdbc:postgresql://h/d?user=u&password=***&ssl=true",
                "jdbc:sqlserver://h;Password = {a;b}}c};user=u | jdbc:sqlserver://h;Password = ***;user=u",
                "jdbc:sqlserver://h;password=a&b c;trustStorePassword=x | jdbc:sqlserver://h;password=***;trustStorePassword=***",
                "jdbc:mysql://root:p@ss@h/d | jdbc:mysql://root:***@h/d",
                "govc vm.migrate -u admin:hunter2@vc1 db1 | govc vm.migrate -u admin:***@vc1 db1",
                "postgresql://u:pa&s?s@h/d | postgresql://u:***@h/d",
                "sqlcmd -S db1 -P hunter2 -Q x && mysql -P 1 -phunter2 | sqlcmd -S db1 -P *** -Q x && mysql -P 1 -p***",
                "sshpass -p hunter2 ssh -p 22 h curl -u a:hunter2 x | sshpass -p *** ssh -p 22 h curl -u a:*** x",
                "GOVC_PASSWORD='a b' govc ls | GOVC_PASSWORD=*** govc ls",
                "Connect-VIServer vc1 -Password hunter2 | Connect-VIServer vc1 -Password ***"
            })
    void masksPasswords(String text, String masked) {
        assertThat(Secrets.redact(text)).isEqualTo(masked);
        assertThat(Secrets.redact(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://h:5432/d?user=me@corp",
                "http://h:8080/ds3/",
                "ssh root@db1 sync",
                "move@2m=sleep 5",
                "the password is wrong"
            })
    void leavesOtherTextAlone(String text) {
        assertThat(Secrets.redact(text)).isEqualTo(text);
    }

    @Test
    void masksTheValuesOfSecretVariables() {
        assertThat(Secrets.redact("login hunter2 in /tmp", Map.of("GOVC_PASSWORD", "hunter2", "PWD", "/tmp")))
                .isEqualTo("login *** in /tmp");
    }
}
