/** The parameters and output of DVD Store 3.5's drivers, as a thin layer over a run. */
@NullMarked
package dvdstore.cli.classic;

import org.jspecify.annotations.NullMarked;
