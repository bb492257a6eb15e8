package dvdstore.driver.vsphere.internal;

import dvdstore.report.format.internal.TestBed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The test bed's entries for VMs and hosts. Notes and advanced settings can hold secrets, and are not asked for. */
final class Configurations {
    static final String VM_CPUS = "config.hardware.numCPU";
    static final String DEVICES = "config.hardware.device";
    static final String HOST_CPUS = "summary.hardware.numCpuThreads";

    static final List<String> OF_VM = List.of(
            "name",
            VM_CPUS,
            "config.hardware.memoryMB",
            "config.guestFullName",
            "config.version",
            "config.cpuAllocation",
            "config.memoryAllocation",
            DEVICES);

    static final List<String> OF_HOST =
            List.of("name", "summary.hardware", "summary.config.product", "hardware.cpuPowerManagementInfo");

    private static final double MIB = 1 << 20;

    private Configurations() {}

    static TestBed.Entry ofVm(ManagedObject vm, String name, Placement placement) {
        TestBed.Entry entry = TestBed.Entry.of(TestBed.VM, name)
                .with("virtualCpus", whole(vm.number(VM_CPUS)))
                .with(TestBed.MEMORY, whole(vm.number("config.hardware.memoryMB") * MIB))
                .with(TestBed.OS, text(vm, "config.guestFullName"))
                .with("hardwareVersion", text(vm, "config.version"))
                .with("cpuReservationMhz", whole(vm.number("config.cpuAllocation.reservation")))
                .with("cpuLimitMhz", limit(vm.number("config.cpuAllocation.limit")))
                .with("cpuShares", whole(vm.number("config.cpuAllocation.shares.shares")))
                .with("memoryReservationBytes", whole(vm.number("config.memoryAllocation.reservation") * MIB))
                .with("memoryLimitBytes", limit(vm.number("config.memoryAllocation.limit") * MIB))
                .with("memoryShares", whole(vm.number("config.memoryAllocation.shares.shares")))
                .withState("host", placement.host());
        int number = 0;
        for (Xml disk : disks(vm)) {
            String key = "disk" + ++number;
            entry = entry.with(key + "Bytes", whole(disk.number("capacityInKB") * 1_024))
                    .with(key + "LimitIops", limit(disk.number("storageIOAllocation.limit")))
                    .withState(key + "Datastore", datastore(disk));
        }
        return entry;
    }

    static TestBed.Entry ofHost(ManagedObject host) {
        return TestBed.Entry.of(TestBed.HOST, host.name())
                .with("vendor", text(host, "summary.hardware.vendor"))
                .with("model", text(host, "summary.hardware.model"))
                .with(TestBed.CPU_MODEL, text(host, "summary.hardware.cpuModel"))
                .with("sockets", whole(host.number("summary.hardware.numCpuPkgs")))
                .with(TestBed.CORES, whole(host.number("summary.hardware.numCpuCores")))
                .with("hardwareThreads", whole(host.number(HOST_CPUS)))
                .with(TestBed.MEMORY, whole(host.number("summary.hardware.memorySize")))
                .with(TestBed.OS, text(host, "summary.config.product.fullName"))
                .with("powerPolicy", text(host, "hardware.cpuPowerManagementInfo.currentPolicy"));
    }

    static List<Xml> disks(ManagedObject vm) {
        return vm.items(DEVICES).stream()
                .filter(device -> device.type().equals("VirtualDisk"))
                .toList();
    }

    /** A file's name starts with its datastore's, in brackets. */
    static String datastore(Xml disk) {
        return disk.text("backing.fileName").replaceFirst("(?s)^\\[(.*?)].*", "$1");
    }

    private static @Nullable Object limit(double amount) {
        return amount < 0 ? "unlimited" : whole(amount);
    }

    private static @Nullable Long whole(double amount) {
        return Double.isNaN(amount) ? null : Math.round(amount);
    }

    private static @Nullable String text(ManagedObject object, String path) {
        return object.find(path).map(value -> value.text().strip()).orElse(null);
    }
}
