package dvdstore.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SqlScriptTest {
    @Test
    void renumbersNamesButNotColumnsOrNumbers() {
        assertThat(SqlScript.renumber(
                        "orders1_pk ON dbo.cust_hist1 (address1, @address1, p_address1) Latin1_General special = 1 v_reviews[1:2]",
                        12))
                .isEqualTo(
                        "orders12_pk ON dbo.cust_hist12 (address1, @address1, p_address1) Latin1_General special = 1 v_reviews[1:2]");
    }

    @Test
    void everyEngineHasARoutineForEveryCall() {
        assertThat(Engine.ALL)
                .hasSize(3)
                .allSatisfy(engine -> assertThat(
                                SqlScript.read(engine, "routines").steps())
                        .extracting(SqlScript.Step::name)
                        .containsAll(
                                Call.ALL.stream().map(call -> call.routine(1)).toList()));
    }
}
