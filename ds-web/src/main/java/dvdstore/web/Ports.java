package dvdstore.web;

import dvdstore.store.Problem;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Refuses a port early and in plain words; the servers that would meet the problem explain it badly. */
public final class Ports {
    private Ports() {}

    /** Gives the port, or for 0 one that is free. */
    public static int requireFree(String address, int port) {
        Problem.refuseIf(
                port < 0 || port > 65_535,
                port + " is not a port.",
                "Give --port a number up to 65535, or 0 for any free port.");
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(address, port));
            return probe.getLocalPort();
        } catch (IOException e) {
            throw Problem.failed(
                    "Cannot listen on " + address + " port " + port + ": " + e.getMessage() + ".",
                    "Stop the program that uses the port, or choose another with --port. The address must be one of this machine.",
                    e);
        }
    }
}
