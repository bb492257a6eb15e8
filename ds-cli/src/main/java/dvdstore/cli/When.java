package dvdstore.cli;

import dvdstore.store.Durations;
import dvdstore.store.Problem;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;

/** A time in the past as a user names it. A date lasts for its day, and a time without seconds for its minute. */
record When(Instant from, Instant to) {
    /** Without an offset, a date or time is in the zone of {@code now}. */
    static When parse(String text, ZonedDateTime now) {
        String typed = text.strip().toUpperCase(Locale.ROOT);
        try {
            if (typed.matches("\\d{1,4} ?[DW]")) {
                long count = Long.parseLong(typed.replaceAll("\\D", ""));
                return lasting(typed.endsWith("W") ? now.minusWeeks(count) : now.minusDays(count), 0);
            } else if (!typed.contains("-")) {
                return lasting(now.minus(Durations.parse(typed)), 0);
            } else if (!typed.contains(":")) {
                ZonedDateTime day = LocalDate.parse(typed).atStartOfDay(now.getZone());
                return new When(day.toInstant(), day.plusDays(1).toInstant());
            }
            String time = typed.replace(' ', 'T');
            return lasting(
                    time.matches(".*T.*[Z+-].*")
                            ? OffsetDateTime.parse(time).toZonedDateTime()
                            : LocalDateTime.parse(time).atZone(now.getZone()),
                    time.matches(".*T\\d+:\\d+:.*") ? 1 : 60);
        } catch (DateTimeParseException | Problem e) {
            throw Problem.usage(
                    "'" + text + "' is not a date or an age.",
                    "Give 2026-01-31, \"2026-01-31 09:30\", or an age such as 12h, 7d or 2w.");
        }
    }

    private static When lasting(ZonedDateTime from, int seconds) {
        return new When(from.toInstant(), from.toInstant().plusSeconds(seconds));
    }
}
