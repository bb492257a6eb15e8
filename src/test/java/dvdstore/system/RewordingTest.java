package dvdstore.system;

import static org.assertj.core.api.Assertions.assertThat;

import dvdstore.cli.Main;
import dvdstore.system.support.Ds;
import dvdstore.system.support.Program;
import dvdstore.system.support.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/**
 * Every sentence is written again in full-width letters, which no code can match and which Unicode can turn back. The files
 * that ds then writes must be the same once they are turned back.
 */
@Order(2)
class RewordingTest {
    private static final String SENTENCES = "dvdstore/report/view/internal/sentences.properties";
    private static final Path LIB = Ds.PROJECT.resolve("ds-cli/target/lib");

    @Test
    void noResultDependsOnHowASentenceIsWorded() throws IOException {
        Path reworded = Scratch.path("reworded");
        Files.createDirectories(reworded.resolve(SENTENCES).getParent());
        Properties lines = new Properties();
        try (Reader in = Files.newBufferedReader(Ds.PROJECT.resolve("ds-report/src/main/resources/" + SENTENCES));
                Writer out = Files.newBufferedWriter(reworded.resolve(SENTENCES))) {
            lines.load(in);
            lines.replaceAll((key, line) -> fullWidth(line.toString()));
            lines.store(out, null);
        }

        Path results = Scratch.path("results");
        Map<Path, String> usual = write(results, "");
        Map<Path, String> other = write(results, reworded + File.pathSeparator);
        assertThat(other.keySet()).isEqualTo(usual.keySet());
        assertThat(other.get(Path.of("compared", "compare.json"))).contains(fullWidth("against"));
        usual.forEach((file, text) ->
                assertThat(plain(other.get(file))).as(file.toString()).isEqualTo(plain(text)));
    }

    private static Map<Path, String> write(Path results, String inFront) throws IOException {
        PathUtils.copyDirectory(Path.of("resources", "format-1-c31ec90"), results);
        Path run = results.resolve("result");
        Path study = results.resolve("study");
        for (List<?> command : List.of(
                List.of("report", run, "--event=a=0s..1s", "--event=b=1s..2s"),
                List.of("report", study),
                List.of(
                        "compare",
                        study,
                        results.resolve("interrupted-study"),
                        "--out",
                        results.resolve("compared")))) {
            List<String> words = Ds.command();
            words.subList(1 + words.indexOf("-XX:+UseSerialGC"), words.size()).clear();
            words.addAll(List.of("-cp", inFront + LIB.resolve("ds-cli.jar"), Main.class.getName()));
            words.addAll(Program.words(command.toArray()));
            new Program(Map.of(), words).await().expect(0);
        }
        Map<Path, String> written = new TreeMap<>();
        try (Stream<Path> files = Files.walk(results)) {
            for (Path file : files.filter(one -> one.toString().matches(".*\\.(json|csv|html)"))
                    .toList()) {
                written.put(results.relativize(file), Files.readString(file));
            }
        }
        PathUtils.deleteDirectory(results);
        return written;
    }

    /** All but the placeholders, the choices, and what HTML or CSV would escape. */
    private static String fullWidth(String line) {
        return Pattern.compile("\\{[^}]*}|([\\w.:;()])")
                .matcher(line)
                .replaceAll(found -> found.group(1) == null
                        ? Matcher.quoteReplacement(found.group())
                        : Character.toString(found.group().charAt(0) - '!' + '！'));
    }

    private static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC);
    }
}
