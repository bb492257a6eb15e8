/** The parts of the result format that other packages share, outside the promise on public classes. */
@NullMarked
package dvdstore.report.internal;

import org.jspecify.annotations.NullMarked;
