package dvdstore.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.IntSupplier;

/** Stands in for a standard stream, and keeps apart what commands print that run side by side. */
final class Output extends OutputStream {
    private static final Output OUT = new Output(System.out);
    private static final Output ERR = new Output(System.err);

    static {
        System.setOut(new PrintStream(OUT, true, UTF_8));
        System.setErr(new PrintStream(ERR, true, UTF_8));
    }

    @SuppressWarnings("ThreadLocalUsage") // Both instances are static.
    private final InheritableThreadLocal<OutputStream> captured = new InheritableThreadLocal<>();

    private final PrintStream original;

    private Output(PrintStream original) {
        this.original = original;
    }

    /** Collects what this thread prints, and the threads that it starts. */
    static Program.Ended capture(IntSupplier command) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        OUT.captured.set(out);
        ERR.captured.set(err);
        try {
            return new Program.Ended(command.getAsInt(), out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            OUT.captured.remove();
            ERR.captured.remove();
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        OutputStream own = captured.get();
        (own == null ? original : own).write(bytes, offset, length);
    }
}
