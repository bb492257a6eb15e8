package dvdstore.report.internal;

import dvdstore.report.Json;
import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JacksonException;

/** A file of a result that holds one JSON array. An empty list has no file. */
final class JsonList {
    private JsonList() {}

    static <T> List<T> read(ResultFolder folder, String name, Class<T[]> type) throws IOException {
        Path file = folder.path().resolve(name);
        try {
            return Files.exists(file) ? List.of(Json.parse(Files.readString(file), type)) : List.of();
        } catch (JacksonException e) {
            throw new ResultException(file, e);
        }
    }

    static void save(ResultFolder folder, String name, List<?> entries) throws IOException {
        if (!entries.isEmpty()) {
            folder.replace(name, Json.pretty(entries));
        }
    }
}
