package dvdstore.report.io.internal;

import dvdstore.report.Json;
import dvdstore.report.ResultException;
import dvdstore.report.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/** The JSON files that a result may lack.  */
public final class JsonFiles {
    private JsonFiles() {}

    public static <T> Optional<T> read(ResultFolder folder, String name, Class<T> type) throws IOException {
        Path file = folder.path().resolve(name);
        try {
            return Files.exists(file) ? Optional.of(Json.parse(Files.readString(file), type)) : Optional.empty();
        } catch (JacksonException e) {
            throw new ResultException(file, e);
        }
    }
}
