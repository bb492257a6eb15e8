/** Reads CPU and disk counters while a run goes on. */
@NullMarked
package dvdstore.driver.monitor;

import org.jspecify.annotations.NullMarked;
