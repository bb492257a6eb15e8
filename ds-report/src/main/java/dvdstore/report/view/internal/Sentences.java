package dvdstore.report.view.internal;

import dvdstore.report.finding.internal.Finding;
import dvdstore.report.finding.internal.Wording;

/** Findings in English. */
public final class Sentences {
    public static final Wording ENGLISH = Sentences::of;

    /** With ± and − in its figures, for a page. */
    public static final Wording TYPESET = finding -> new SentenceTemplate(finding, true, false).fill();

    private Sentences() {}

    public static String of(Finding finding) {
        return new SentenceTemplate(finding, false, false).fill();
    }
}
