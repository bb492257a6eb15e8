package dvdstore.store;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A name for row counts, not a number of bytes. The counts are those of DVD Store 3.5. */
public record Size(long megabytes) {
    private static final long GB = 1024;
    private static final long LARGEST = 10 * GB * GB;
    private static final Pattern FORM = Pattern.compile("(\\d{1,9})\\s*([MGT])B");

    public Size {
        if (megabytes < 1 || megabytes > LARGEST) {
            throw Problem.usage(
                    "A store's size must be from 1MB to the limit of 10TB.",
                    "For more data, add stores with --stores.");
        }
        if (megabytes > GB && megabytes % GB != 0) {
            throw Problem.usage(
                    megabytes + "MB is not a size: above 1023MB, sizes are whole gigabytes.",
                    "Use " + megabytes / GB + "GB or " + (megabytes / GB + 1) + "GB.");
        }
    }

    public static Size parse(String text) {
        String name = text.strip().toUpperCase(Locale.ROOT);
        Matcher form = FORM.matcher(
                switch (name) {
                    case "S" -> "10MB";
                    case "M" -> "1GB";
                    case "L" -> "100GB";
                    default -> name;
                });
        if (!form.matches()) {
            throw Problem.usage(
                    "'" + text + "' is not a size.",
                    "Give a whole number with MB, GB or TB, such as 10GB, or S, M or L.");
        }
        return new Size(Long.parseLong(form.group(1)) << (10 * "MGT".indexOf(form.group(2))));
    }

    public long customers() {
        return 2_000 * thousandths();
    }

    public long orders() {
        return 1_200 * thousandths();
    }

    public int products() {
        if (megabytes < GB) {
            return (int) (1_000 * megabytes);
        }
        return megabytes == GB ? 100_000 : (int) (10_000 * (megabytes / GB));
    }

    public long reviews() {
        return 20L * products();
    }

    /** One product in this many is a special: 1%, but about 1,000 in all at most. */
    public int productsPerSpecial() {
        return Math.max(100, products() / 1_000);
    }

    /** Whether every id of this size exists in the other; 1GB has more products than 2GB. */
    public boolean fitsIn(Size other) {
        return customers() <= other.customers() && products() <= other.products();
    }

    private long thousandths() {
        return megabytes < GB ? megabytes : 1_000 * (megabytes / GB);
    }

    @Override
    public String toString() {
        if (megabytes % (GB * GB) == 0) {
            return megabytes / (GB * GB) + "TB";
        }
        return megabytes < GB ? megabytes + "MB" : megabytes / GB + "GB";
    }
}
