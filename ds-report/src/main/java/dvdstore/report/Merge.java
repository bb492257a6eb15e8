package dvdstore.report;

import dvdstore.report.analysis.internal.Shards;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** @deprecated forwards to the analysis */
@Deprecated
public final class Merge {
    private Merge() {}

    /** Makes one result of a run's shards. */
    public static ResultFolder merge(List<ResultFolder> shards, Path out) throws IOException {
        return Shards.merge(shards, out);
    }
}
