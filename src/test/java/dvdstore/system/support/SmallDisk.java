package dvdstore.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A disk of 16 MB that a test can fill. It is mounted in a namespace of its own, which needs no root. */
public final class SmallDisk implements AutoCloseable {
    private final Program holder;
    private final Path path;

    public SmallDisk() throws IOException {
        Path point = Files.createDirectory(Scratch.path("disk"));
        holder = new Program(
                Map.of(),
                Program.words(
                        Program.require("unshare"),
                        "-Urm",
                        "sh",
                        "-c",
                        "mount -t tmpfs -o size=16m none \"$0\" && echo mounted && exec sleep 600",
                        point));
        holder.awaitOutput("mounted");
        path = Path.of("/proc/" + holder.pid() + "/root" + point);
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    public void fill() {
        assertThat(Program.run("dd", "if=/dev/zero", "of=" + resolve("filler"), "bs=4k")
                        .status())
                .isEqualTo(1);
    }

    public void makeRoom() throws IOException {
        Files.delete(resolve("filler"));
    }

    @Override
    public void close() {
        holder.close();
    }
}
