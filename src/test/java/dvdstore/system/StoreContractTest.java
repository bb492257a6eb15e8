package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dvdstore.selftest.internal.Contract;
import dvdstore.selftest.internal.Plans;
import dvdstore.store.Session;
import dvdstore.system.support.InProcess;
import dvdstore.system.support.Servers;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules are those of {@code ds selftest}. */
@ParameterizedClass
@EnumSource(Servers.class)
@ResourceLock(Servers.SHARED_STORE)
@Order(2)
class StoreContractTest {
    private final Servers server;

    StoreContractTest(Servers server) {
        this.server = server;
    }

    @TestFactory
    Stream<DynamicTest> everyRuleHolds() {
        Contract contract = new Contract(InProcess.database(server.store()));
        return contract.rules().stream()
                .map(rule -> DynamicTest.dynamicTest(rule.toString(), rule.check()::run))
                .onClose(contract::close);
    }

    @Test
    void thePlansUseTheCoveringIndexes() {
        assumeTrue(server != Servers.SQLSERVER, "its plans have not been seen yet");
        try (Session session = InProcess.database(server.store()).open()) {
            assertThat(Plans.read(session, true))
                    .hasSizeGreaterThanOrEqualTo(3)
                    .allSatisfy((index, plan) -> assertThat(plan)
                            .contains(index)
                            .containsPattern("Index Only Scan using " + index + "|Using index\\b(?! condition)"));
        }
    }
}
