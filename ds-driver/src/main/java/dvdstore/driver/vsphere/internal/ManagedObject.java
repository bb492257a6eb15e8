package dvdstore.driver.vsphere.internal;

import java.util.List;
import java.util.Map;

/** The properties that were read of one object, by their paths. One that is not set is missing. */
record ManagedObject(Ref ref, Map<String, Xml> properties) implements Elements {
    /** A name has these three characters escaped. */
    String name() {
        return text("name")
                .replaceAll("%2[fF]", "/")
                .replaceAll("%5[cC]", "\\\\")
                .replace("%25", "%");
    }

    /** Also what lies inside one of the properties. */
    @Override
    public List<Xml> all(String path) {
        for (Map.Entry<String, Xml> property : properties.entrySet()) {
            if (path.equals(property.getKey())) {
                return List.of(property.getValue());
            } else if (path.startsWith(property.getKey() + ".")) {
                return property.getValue().all(path.substring(property.getKey().length() + 1));
            }
        }
        return List.of();
    }

    /** The items of a property that is an array. */
    List<Xml> items(String path) {
        return find(path).map(Xml::children).orElse(List.of());
    }
}
