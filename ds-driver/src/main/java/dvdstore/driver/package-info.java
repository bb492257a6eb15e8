/** One measurement, from its settings to its result folder. */
@NullMarked
package dvdstore.driver;

import org.jspecify.annotations.NullMarked;
