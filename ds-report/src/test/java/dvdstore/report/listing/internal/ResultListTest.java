package dvdstore.report.listing.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dvdstore.report.listing.internal.ListedResult.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ResultListTest {
    @TempDir
    Path dir;

    private Path write(String file, String json) throws IOException {
        Path path = dir.resolve(file);
        Files.createDirectories(path.getParent());
        return Files.writeString(path, json.replace('\'', '"'));
    }

    private void run(String file, int day, String more) throws IOException {
        write(file, "{'format':1,'start':'2026-01-" + day + "T09:30:00Z'" + more + "}");
    }

    private String name(ListedResult result) {
        return Path.of(result.folder()).getFileName().toString();
    }

    @Test
    void aSweepIsOneRowWithTheDateOfItsFirstRunAndTheLabelsThatItVaries() throws IOException {
        run("lab/old/result.json", 10, ",'answer':'Saved.','labels':{'disk':'hdd'}");
        run("new/result.json", 20, ",'opm':1234.5,'measuredSeconds':60,'orderMillis':{'p95':null},'qosMet':null");
        write(
                "study/sweep.json",
                "{'format':1,'answer':'Best.','settings':{'label':['by=a=b']},'points':["
                        + "{'runs':['first'],'values':{'label.disk':'hdd'}},{'values':{'label.disk':'ssd'}}]}");
        run("study/first/run.json", 16, "");
        run("study/02-interrupted/run.json", 15, "");
        ResultList list = ResultList.under(dir);
        assertThat(list.results())
                .extracting(this::name, ListedResult::labelText, ListedResult::answer)
                .containsExactly(
                        tuple("new", "", "1,235 orders a minute over 60 s; p95 -."),
                        tuple("study", "by=a=b, label.disk=hdd|ssd", "Best."),
                        tuple("old", "disk=hdd", "Saved."));
        assertThat(list.filtered(result -> result.hasLabel("disk", "hdd")).results())
                .extracting(this::name)
                .containsExactly("study", "old");
        assertThat(list.filtered(result -> result.mentions("SSD")).results()).hasSize(1);
    }

    @Test
    void killedDamagedAndNewerResultsEachHaveARow() throws IOException {
        run("killed/run.json", 12, "");
        run("damaged/run.json", 11, ",'labels':{'a':'b'}");
        write("damaged/result.json", "{'format':1,'opm");
        write("newer/sweep.json", "{'format':2}").toFile().setLastModified(0);
        ResultList list = ResultList.under(dir);
        assertThat(list.results())
                .extracting(this::name, ListedResult::state, ListedResult::labelText)
                .containsExactly(
                        tuple("killed", State.INCOMPLETE, ""),
                        tuple("damaged", State.UNREADABLE, "a=b"),
                        tuple("newer", State.UNREADABLE, ""));
        assertThat(list.filtered(result -> false).notes())
                .satisfiesExactly(
                        note -> assertThat(note).contains("result.json is damaged"),
                        note -> assertThat(note).contains("sweep.json has format 2"));
    }

    @Test
    void noValueOfAnyKeyEndsTheList() throws IOException {
        List<String> keys = List.of(
                "format",
                "start",
                "complete",
                "labels",
                "settings",
                "points",
                "targets",
                "names",
                "answer",
                "warnings",
                "opm",
                "orderMillis",
                "qosMet",
                "differences");
        List<String> values = List.of(
                "null", "1", "1e999", "'x'", "[]", "[null,[1],{'values':[1],'runs':2}]", "{'label':[3,{}],'a':[]}");
        List<String> files = List.of("result.json", "sweep.json", "compare.json");
        Random random = new Random(1);
        for (int n = 0; n < 150; n++) {
            StringBuilder json = new StringBuilder("{'format':1");
            random.ints(5, 0, keys.size())
                    .forEach(key ->
                            json.append(",'" + keys.get(key) + "':" + values.get(random.nextInt(values.size()))));
            write(n + "/" + files.get(n % 3), json + "}");
        }
        assertThat(new ListReport(dir, ResultList.under(dir), ZoneOffset.UTC).summary())
                .startsWith("150 results");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making a link needs a privilege there")
    void linksAreFollowedButNotInCircles() throws IOException {
        run("results/a/result.json", 11, "");
        run("elsewhere/b/result.json", 10, "");
        run("beside/result.json", 10, "");
        Path root = dir.resolve("results");
        for (String link : List.of("latest:a", "far:../elsewhere", "up:..", "self:self")) {
            Files.createSymbolicLink(root.resolve(link.split(":", 2)[0]), Path.of(link.split(":", 2)[1]));
        }
        ResultList list = ResultList.under(root);
        assertThat(list.results()).extracting(this::name).containsExactly("a", "b");
        assertThat(list.notes())
                .satisfiesExactly(
                        note -> assertThat(note).contains("self is a link that leads nowhere"),
                        note -> assertThat(note).contains("up is a link that leads in a circle"));
    }

    @Test
    void noNoteIsFoldedUnderAnother() throws IOException {
        List<String> notes = List.of("a leads nowhere.", "b is a circle.", "c is locked.", "d is damaged.");
        Path page = dir.resolve("list.html");
        new ListReport(dir, new ResultList(List.of(), 0, notes), ZoneOffset.UTC).writePage(page);
        assertThat(page).content(UTF_8).contains(notes).doesNotContain("more like it");
    }

    @Test
    void thePageLinksTheReportsAndReplacesNothingButItself() throws IOException {
        run("results/a #1/result.json", 11, ",'labels':{'<b>':'x\\ny'},'warnings':['one','two']");
        Path report = write("results/a #1/report.html", "kept");
        Path root = dir.resolve("results");
        ListReport list = new ListReport(root, ResultList.under(root), ZoneOffset.ofHours(2));
        assertThat(list.text().lines())
                .hasSize(3)
                .contains(
                        "2026-01-11 11:30  run  " + report.getParent() + "  <b>=x y", "    Warning: one (and 1 more)");
        Path page = dir.resolve("pages/list.html");
        list.writePage(page);
        assertThat(page)
                .content(UTF_8)
                .contains("href=\"./../results/a%20%231/report.html\"")
                .doesNotContain("<b>");
        ListReport.requireReplaceable(page);
        for (Path other : List.of(report, dir.resolve("Report.html"), dir.resolve("run.json"), write("my.html", ""))) {
            assertThatThrownBy(() -> ListReport.requireReplaceable(other)).hasMessageContaining(other.toString());
        }
    }
}
