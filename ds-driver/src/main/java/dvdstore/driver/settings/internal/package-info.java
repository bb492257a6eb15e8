/** Values of settings that are not promised to later releases as classes. */
@NullMarked
package dvdstore.driver.settings.internal;

import org.jspecify.annotations.NullMarked;
