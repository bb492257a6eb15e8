/** The settings of a run, declared once for flags, files, classic parameters and results. */
@NullMarked
package dvdstore.driver.settings;

import org.jspecify.annotations.NullMarked;
