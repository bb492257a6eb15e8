/** What the commands share, outside the promise on public classes. */
@NullMarked
package dvdstore.cli.internal;

import org.jspecify.annotations.NullMarked;
