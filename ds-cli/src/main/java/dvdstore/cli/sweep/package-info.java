/** A series of runs. What to run next is decided by pure functions of the runs so far, so a sweep resumes by replaying them. */
@NullMarked
package dvdstore.cli.sweep;

import org.jspecify.annotations.NullMarked;
