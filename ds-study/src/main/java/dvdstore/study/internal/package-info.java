/** Many runs: which comes next, what happens between them, and resuming. It prints nothing. */
@NullMarked
package dvdstore.study.internal;

import org.jspecify.annotations.NullMarked;
