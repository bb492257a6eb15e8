/** The self-test, and the contract that every engine must keep. */
@NullMarked
package dvdstore.selftest.internal;

import org.jspecify.annotations.NullMarked;
