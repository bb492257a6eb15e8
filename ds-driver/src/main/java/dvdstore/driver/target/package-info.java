/** The released names of classes whose work has moved, since tools skip a folder of this name as build output. */
@NullMarked
package dvdstore.driver.target;

import org.jspecify.annotations.NullMarked;
