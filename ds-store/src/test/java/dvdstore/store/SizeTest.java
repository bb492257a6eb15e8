package dvdstore.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizeTest {
    @ParameterizedTest
    @CsvSource({
        "1MB, 2000, 1200, 1000", "s, 20000, 12000, 10000", "1023MB, 2046000, 1227600, 1023000",
                "1024MB, 2000000, 1200000, 100000",
        "M, 2000000, 1200000, 100000", "2 gb, 4000000, 2400000, 20000", "L, 200000000, 120000000, 1000000",
                "10TB, 20480000000, 12288000000, 102400000"
    })
    void namesRowCounts(String name, long customers, long orders, int products) {
        Size size = Size.parse(name);
        assertThat(List.of(size.customers(), size.orders(), (long) size.products()))
                .containsExactly(customers, orders, (long) products);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "10", "0MB", "1.5GB", "1500MB", "11TB", "10241GB", "-1GB", "999999999TB", "ten"})
    void refusesWhatIsNoSize(String name) {
        assertThatThrownBy(() -> Size.parse(name))
                .isInstanceOfSatisfying(
                        Problem.class,
                        problem -> assertThat(problem.isWrongUsage()).isTrue());
    }

    @Property(seed = "1", tries = 200)
    void readsBackItsOwnName(@ForAll @IntRange(min = 1, max = 10_240) int n, @ForAll boolean small) {
        Size size = new Size(small ? n % 1_023 + 1 : n * 1_024L);
        assertThat(Size.parse(size.toString())).isEqualTo(size);
    }

    @Test
    void countsPast32Bits() {
        assertThat(Table.ORDERLINES.rows(Size.parse("500GB"))).isEqualTo(3_000_000_000L);
        assertThat(Table.REVIEWS_HELPFULNESS.rows(Size.parse("256MB"))).isEqualTo(104_960_000L);
    }

    @Test
    void oneGigabyteDoesNotFitInTwo() {
        assertThat(Size.parse("1GB").fitsIn(Size.parse("2GB"))).isFalse();
        assertThat(Size.parse("1GB").fitsIn(Size.parse("10GB"))).isTrue();
    }
}
