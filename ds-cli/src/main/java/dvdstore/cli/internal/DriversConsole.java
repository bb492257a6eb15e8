package dvdstore.cli.internal;

import dvdstore.cli.RunConsole;
import dvdstore.driver.Run;
import dvdstore.driver.RunListener;
import dvdstore.driver.load.internal.Load;
import dvdstore.driver.load.internal.RunHooks;
import dvdstore.driver.order.RunClock;
import dvdstore.driver.settings.RunPlan;
import dvdstore.study.drivers.internal.Drivers;

/** A run on the terminal, made wherever its plan says. */
public class DriversConsole extends RunConsole implements RunHooks {
    private final Drivers drivers;

    public DriversConsole(Drivers drivers) {
        this.drivers = drivers;
    }

    /** For one command. */
    public static Drivers drivers(Run.Context context) {
        return new Drivers(context, "dvdstore.cli.DriverMain", System.err::println);
    }

    @Override
    public void waiting(String message) {
        System.err.println(message);
    }

    @Override
    public Load onDrivers(RunPlan plan, RunClock clock, RunListener listener) {
        return drivers.load(plan, clock, listener);
    }
}
