package dvdstore.report.importers.internal;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A date and time as a program or a spreadsheet wrote it, which may leave open whether the day or the month comes first.
 *
 * @param monthFirst the date if the month does; empty if that gives none
 */
record SavedTime(
        Optional<LocalDate> monthFirst, Optional<LocalDate> dayFirst, LocalTime time, Optional<ZoneOffset> offset) {
    private static final Pattern FORM = Pattern.compile(
            "(?:[a-z]{3,9}day,? |(?:mon|tue|wed|thu|fri|sat|sun),? )?(\\d{1,4}|[a-z]{3,9})[-/. ]+(\\d{1,2}|[a-z]{3,9})[-/., ]+(\\d{1,4})[t, ]+"
                    + "(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)? ?(?:([ap])\\.? ?m\\.?)? ?(z|utc|gmt)? ?([-+]\\d\\d(?::?\\d\\d)?)?");

    /** Empty if the text is no date and time at all. Throws, with the cause, if it is one that says too little. */
    static Optional<SavedTime> parse(String cell) {
        String text = SavedCsv.clean(cell).toLowerCase(Locale.ROOT).replaceFirst("^'", "");
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            if (text.matches("\\d{1,2}:\\d\\d(:\\d\\d)?([.,]\\d+)? ?([ap]m)?|[45]\\d{4}[.,]\\d+")) {
                throw new DateTimeException("has no date");
            }
            return Optional.empty();
        } else if (form.group(6) == null) {
            throw new DateTimeException("has no seconds");
        }
        int hour = Integer.parseInt(form.group(4));
        LocalTime time = LocalTime.of(
                form.group(8) == null || hour > 12
                        ? hour
                        : hour % 12 + (form.group(8).equals("p") ? 12 : 0),
                Integer.parseInt(form.group(5)),
                Integer.parseInt(form.group(6)),
                form.group(7) == null ? 0 : Integer.parseInt((form.group(7) + "00000000").substring(0, 9)));
        Optional<ZoneOffset> offset = Optional.ofNullable(form.group(10))
                .map(ZoneOffset::of)
                .or(() -> Optional.ofNullable(form.group(9)).map(utc -> ZoneOffset.UTC));
        String first = form.group(1);
        boolean yearFirst = first.matches("\\d{4}");
        Optional<LocalDate> monthFirst =
                yearFirst ? date(first, form.group(2), form.group(3)) : date(form.group(3), first, form.group(2));
        Optional<LocalDate> dayFirst = yearFirst ? monthFirst : date(form.group(3), form.group(2), first);
        if (monthFirst.isEmpty() && dayFirst.isEmpty()) {
            throw new DateTimeException("is no date");
        }
        if ((first + form.group(2)).matches(".*[a-z].*")) {
            // A month's name leaves no doubt.
            Optional<LocalDate> date = monthFirst.isPresent() ? monthFirst : dayFirst;
            return Optional.of(new SavedTime(date, date, time, offset));
        }
        return Optional.of(new SavedTime(monthFirst, dayFirst, time, offset));
    }

    SavedTime swapped() {
        return new SavedTime(/* monthFirst= */ dayFirst, /* dayFirst= */ monthFirst, time, offset);
    }

    /** Whether the day comes first, in a file whose times should lie near this one. */
    boolean looksDayFirst(Instant near) {
        LocalDate day = near.atOffset(ZoneOffset.UTC).toLocalDate();
        return monthFirst.isEmpty()
                || (!monthFirst.equals(dayFirst)
                        && dayFirst.filter(date -> Math.abs(date.toEpochDay() - day.toEpochDay()) <= 7)
                                .isPresent());
    }

    /** @param zone for a time that has none of its own */
    Instant instant(boolean isDayFirst, ZoneId zone) {
        LocalDateTime local = (isDayFirst ? dayFirst : monthFirst)
                .orElseThrow(() -> new DateTimeException("has day and month in another order than the other rows"))
                .atTime(time);
        List<ZoneOffset> offsets =
                offset.map(List::of).orElseGet(() -> zone.getRules().getValidOffsets(local));
        if (offsets.size() != 1) {
            throw new DateTimeException("lies in the hour in which the clocks of " + zone + " changed");
        }
        return local.toInstant(offsets.get(0));
    }

    static double secondsBetween(Instant from, Instant to) {
        Duration between = Duration.between(from, to);
        return between.getSeconds() + between.getNano() / 1e9;
    }

    private static Optional<LocalDate> date(String year, String month, String day) {
        try {
            int monthNumber = Stream.of(Month.values())
                    .filter(known -> known.name().toLowerCase(Locale.ROOT).startsWith(month))
                    .map(Month::getValue)
                    .findFirst()
                    .orElseGet(() -> Integer.parseInt(month));
            return Optional.of(LocalDate.of(
                    Integer.parseInt(year) + (year.length() <= 2 ? 2_000 : 0), monthNumber, Integer.parseInt(day)));
        } catch (DateTimeException | NumberFormatException notInThisOrder) {
            return Optional.empty();
        }
    }
}
