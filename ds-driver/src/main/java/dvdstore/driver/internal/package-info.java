/** The parts of the driver that other packages share, outside the promise on public classes. */
@NullMarked
package dvdstore.driver.internal;

import org.jspecify.annotations.NullMarked;
