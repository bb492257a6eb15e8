package dvdstore.cli;

import static java.util.Objects.requireNonNullElse;

import picocli.CommandLine;

public final class Version implements CommandLine.IVersionProvider {
    public static String number() {
        return requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    @Override
    public String[] getVersion() {
        return new String[] {"ds " + number()};
    }
}
