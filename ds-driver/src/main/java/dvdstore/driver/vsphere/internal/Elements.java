package dvdstore.driver.vsphere.internal;

import java.util.List;
import java.util.Optional;

/** What has elements under paths: a reply, or the properties of an object. */
interface Elements {
    List<Xml> all(String path);

    default Optional<Xml> find(String path) {
        return all(path).stream().findFirst();
    }

    /** Empty if there is no such element. */
    default String text(String path) {
        return find(path).map(Xml::text).orElse("");
    }

    /** NaN if there is no such element. */
    default double number(String path) {
        return find(path).map(value -> (double) value.number()).orElse(Double.NaN);
    }
}
