package dvdstore.loader.rows;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dvdstore.store.Draws;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;

/** Invented words and names: each list is every head joined to every tail. */
final class Vocabulary {
    static final byte[][] TITLE_WORDS = join("""
            Amber Arrow Ash Autumn Bright Cinder Cloud Copper Crow Dawn Dream Dusk Echo Ember Fable Fern Frost Ghost
            Glass Gold Hollow Honey Iron Ivory Lantern Mirror Mist Moon Night Ocean Paper Rain River Shadow Silver Star
            Storm Thunder Velvet Winter""", """
            bell blade bound bridge crown dance fall fire gate harbor heart keeper light march road runner sail song
            spire tale tide tower voyage watch wing""");

    static final byte[][] FIRST_NAMES = join(
            "Ald Bev Cald Dov Elv Fenn Gald Hesp Isk Jov Kelv Lorv Mirv Nold Orv Pell Quil Rask Sov Tamb",
            "ara eth ick ona iel wyn uin ezra ith oris");

    static final byte[][] LAST_NAMES = join(
            "Arkle Bramb Crund Dwim Ellow Fosk Grib Hobb Inkle Jorr Kest Lurn Mosk Nurl Oppel Plov Quarr Runk Snell Thrum",
            "avane ershaw iwick omere ustead enby axton olme yfold ingrove");

    /** Each behind a blank, and packed for {@link RowWriter#appendPacked}. */
    static final long[] REVIEW_WORDS = packed(join(
            """
            ba be bi bro cha cle cro da dre dru fa fla fro ga gle gri ha ho ja jo ka kle kro la lu ma mi mou na nei pa
            ple pro qua rai ro sa she sli spo sta ta thi tro va vei wha wo yu zea""", String.join(" ", combine(split("b d k l m n p r s v"), split("a el in on us et ar ish ow end")))));

    private Vocabulary() {}

    static byte[] pick(Draws draws, byte[][] words) {
        return words[draws.between(0, words.length - 1)];
    }

    static byte[] ascii(String text) {
        return text.getBytes(US_ASCII);
    }

    static byte[][] ascii(List<String> texts) {
        return texts.stream().map(Vocabulary::ascii).toArray(byte[][]::new);
    }

    static List<String> split(String words) {
        return List.of(words.split("\\s+", -1));
    }

    private static long[] packed(byte[][] words) {
        return Stream.of(words)
                .mapToLong(word -> ByteBuffer.allocate(Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .put((byte) ' ')
                        .put(word)
                        .getLong(0))
                .toArray();
    }

    private static List<String> combine(List<String> heads, List<String> tails) {
        return heads.stream()
                .flatMap(head -> tails.stream().map(tail -> head + tail))
                .toList();
    }

    private static byte[][] join(String heads, String tails) {
        return ascii(combine(split(heads), split(tails)));
    }
}
