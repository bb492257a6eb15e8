package dvdstore.web;

import java.io.IOException;

@FunctionalInterface
interface Page {
    void serve(Visit visit) throws IOException;
}
