package dvdstore.report.view.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dvdstore.report.ResultFolder;
import dvdstore.report.Text;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** A report: the answer and its chart first, then the reasons to distrust it, then the detail. */
public record Page(
        String title,
        String subtitle,
        String answer,
        List<Fact> facts,
        List<LikeWarnings> warnings,
        List<Section> sections,
        Opening opening) {
    private static final List<String> SCRIPTS =
            List.of("text.js", "axes.js", "marks.js", "drawing.js", "hover.js", "saving.js", "charts.js", "tables.js");

    private static final int MOST_WITHOUT_CONTENTS = 3;

    public record Fact(String label, String value) {}

    public Page {
        facts = facts.stream().filter(fact -> !fact.value.equals(Text.UNKNOWN)).toList();
    }

    public boolean hasContents() {
        return sections.size() > MOST_WITHOUT_CONTENTS;
    }

    /** Relative, so that folders can be copied together. Empty for another drive, to which there is no such path. */
    public static Optional<String> link(Path folder, Path file) {
        Path here = folder.toAbsolutePath().normalize();
        Path there = file.toAbsolutePath().normalize();
        return Optional.of(there)
                .filter(any -> Objects.equals(here.getRoot(), there.getRoot()))
                .map(any -> here.relativize(there).toString().replace(File.separatorChar, '/'));
    }

    public void write(ResultFolder folder) throws IOException {
        folder.replace(ResultFolder.REPORT, html());
    }

    /** One file that needs no network. */
    public String html() {
        StringOutput html = new StringOutput();
        TemplateEngine.createPrecompiled(
                        null, ContentType.Html, Page.class.getClassLoader(), "dvdstore.report.templates")
                .render("report.jte", this, html);
        return html.toString();
    }

    public static String styles() {
        return resource("report.css");
    }

    public static String scripts() {
        return SCRIPTS.stream().map(Page::resource).collect(joining("\n", "\"use strict\";\n", ""));
    }

    private static String resource(String name) {
        return Uncheck.get(() -> IOUtils.resourceToString("/dvdstore/report/view/" + name, UTF_8));
    }
}
