package dvdstore.driver.target;

/** @deprecated forwards to {@code dvdstore.driver.internal} */
@Deprecated
public final class DirectClient extends dvdstore.driver.internal.DirectClient {
    public DirectClient(Target target, int users) {
        super(target.reached(), users);
    }
}
