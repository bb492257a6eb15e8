/** Runs the users on Gatling. No other package touches Gatling or Netty. */
@NullMarked
package dvdstore.driver.gatling;

import org.jspecify.annotations.NullMarked;
