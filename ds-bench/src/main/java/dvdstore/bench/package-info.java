/** Runs a part of ds and its baseline in turn, and prints the ratio. For Linux, against a server on this machine. */
@NullMarked
package dvdstore.bench;

import org.jspecify.annotations.NullMarked;
