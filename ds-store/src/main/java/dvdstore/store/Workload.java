package dvdstore.store;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** {@code ds2} is {@code ds3} without memberships, reviews and ratings. */
public enum Workload {
    DS2,
    DS3;

    public static Workload parse(String text) {
        return Names.choose("workload", text, List.of(values()));
    }

    public boolean includes(Workload other) {
        return compareTo(other) >= 0;
    }

    public List<Table> tables() {
        return Stream.of(Table.values())
                .filter(table -> includes(table.workload()))
                .toList();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
