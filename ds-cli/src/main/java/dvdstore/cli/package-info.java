/** The {@code ds} command. Results go to standard output; progress and problems to standard error. */
@NullMarked
package dvdstore.cli;

import org.jspecify.annotations.NullMarked;
