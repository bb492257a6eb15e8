package dvdstore.driver.vsphere.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a reply. A path is the names of elements with dots between them, as in VMware's reference. */
record Xml(Element element) implements Elements {
    static Xml parse(byte[] document) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            // Without a document type there are no entities.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", "100");
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return new Xml(builder.parse(new ByteArrayInputStream(document)).getDocumentElement());
        } catch (SAXException | ParserConfigurationException e) {
            throw new IOException("its reply is not the XML of vSphere's API: " + e.getMessage(), e);
        }
    }

    /** An element of a request that holds others. The server insists on the order of its schema. */
    static String tag(String name, String... children) {
        return "<" + name + ">" + String.join("", children) + "</" + name + ">";
    }

    static String field(String name, Object value) {
        return tag(name, escape(value.toString()));
    }

    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    List<Xml> children() {
        return Stream.iterate(element.getFirstChild(), Objects::nonNull, Node::getNextSibling)
                .filter(Element.class::isInstance)
                .map(child -> new Xml((Element) child))
                .toList();
    }

    @Override
    public List<Xml> all(String path) {
        Stream<Xml> found = Stream.of(this);
        for (String name : path.split("\\.", -1)) {
            found = found.flatMap(parent -> parent.children().stream())
                    .filter(child -> child.name().equals(name));
        }
        return found.toList();
    }

    Xml get(String path) throws IOException {
        return find(path).orElseThrow(() -> new IOException("its " + name() + " has no " + path));
    }

    String name() {
        return element.getLocalName();
    }

    /** The subtype that it declares, or empty. */
    String type() {
        return element.getAttributeNS(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "type");
    }

    String text() {
        return element.getTextContent();
    }

    long number() {
        return Long.parseLong(text().strip());
    }

    Instant time() {
        return OffsetDateTime.parse(text().strip()).toInstant();
    }

    Ref ref() {
        return new Ref(element.getAttributeNS(null, "type"), text());
    }
}
