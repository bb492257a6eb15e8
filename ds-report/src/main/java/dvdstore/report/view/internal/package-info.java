/** The parts of the reports that other packages share, outside the promise on public classes. */
@NullMarked
package dvdstore.report.view.internal;

import org.jspecify.annotations.NullMarked;
