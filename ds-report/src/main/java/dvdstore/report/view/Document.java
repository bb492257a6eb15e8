package dvdstore.report.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dvdstore.report.ResultFolder;
import dvdstore.report.Text;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** A report: the answer first, then the reasons to distrust it, then the detail. */
public record Document(
        String title, String subtitle, String answer, List<Fact> facts, List<String> warnings, List<Section> sections) {
    private static final List<String> SCRIPTS =
            List.of("text.js", "axes.js", "marks.js", "drawing.js", "hover.js", "saving.js", "charts.js", "tables.js");

    public record Fact(String label, String value) {}

    /**
     * @param verbatim text that is shown exactly, such as a command's output
     * @param tablesFirst whether the tables stand before the charts
     * @param collapsed whether only the title shows until it is clicked; print shows all
     */
    public record Section(
            String title,
            String text,
            List<Chart> charts,
            List<Grid> grids,
            String verbatim,
            boolean tablesFirst,
            boolean collapsed) {
        public Section(String title, String text, List<Chart> charts, List<Grid> grids, String verbatim) {
            this(title, text, charts, grids, verbatim, false, false);
        }

        public Section withTablesFirst() {
            return new Section(title, text, charts, grids, verbatim, true, collapsed);
        }

        public Section withCollapsed() {
            return new Section(title, text, charts, grids, verbatim, tablesFirst, true);
        }

        static Section ofCharts(String title, String text, List<Chart> charts) {
            return new Section(title, text, charts, List.of(), "");
        }

        static Section ofGrids(String title, String text, Grid... grids) {
            return new Section(title, text, List.of(), List.of(grids), "");
        }
    }

    public Document {
        facts = facts.stream().filter(fact -> !fact.value.equals(Text.UNKNOWN)).toList();
    }

    void write(ResultFolder folder) throws IOException {
        folder.replace(ResultFolder.REPORT, html());
    }

    /** One file that needs no network. */
    public String html() {
        StringOutput html = new StringOutput();
        TemplateEngine.createPrecompiled(
                        null, ContentType.Html, Document.class.getClassLoader(), "dvdstore.report.templates")
                .render("report.jte", this, html);
        return html.toString();
    }

    public static String styles() {
        return resource("report.css");
    }

    public static String scripts() {
        return SCRIPTS.stream().map(Document::resource).collect(joining("\n", "\"use strict\";\n", ""));
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Document.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
