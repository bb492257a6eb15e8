package dvdstore.cli;

import picocli.CommandLine.Option;

final class ConnectionsOption {
    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Parallel connections (default: this machine's cores, from 2 to 16).")
    int threads = usual();

    static int usual() {
        return Math.max(2, Math.min(16, Runtime.getRuntime().availableProcessors()));
    }
}
