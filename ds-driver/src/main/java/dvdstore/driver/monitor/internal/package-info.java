/** What passes between a run and its monitors. */
@NullMarked
package dvdstore.driver.monitor.internal;

import org.jspecify.annotations.NullMarked;
