package dvdstore.report.io.internal;

import dvdstore.report.Json;
import dvdstore.report.ResultFolder;
import java.io.IOException;
import java.util.List;

/** A file of a result that holds a list. An empty list has no file. */
public record JsonList<T>(String name, Class<T[]> type) {
    public List<T> read(ResultFolder folder) throws IOException {
        return JsonFiles.read(folder, name, type).map(List::of).orElse(List.of());
    }

    public void save(ResultFolder folder, List<T> entries) throws IOException {
        if (!entries.isEmpty()) {
            folder.replace(name, Json.pretty(entries));
        }
    }
}
