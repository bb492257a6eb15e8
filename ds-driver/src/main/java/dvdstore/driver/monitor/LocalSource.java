package dvdstore.driver.monitor;

import dvdstore.store.IoCounters;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import oshi.SystemInfo;
import oshi.hardware.CentralProcessor;
import oshi.hardware.CentralProcessor.TickType;
import oshi.hardware.HWDiskStore;
import oshi.hardware.HardwareAbstractionLayer;

/** This machine. */
final class LocalSource implements Source {
    private static final Set<TickType> BUSY =
            EnumSet.of(TickType.USER, TickType.NICE, TickType.SYSTEM, TickType.IRQ, TickType.SOFTIRQ);

    private final CentralProcessor processor;
    private final List<HWDiskStore> disks;

    LocalSource() {
        HardwareAbstractionLayer hardware = new SystemInfo().getHardware();
        processor = hardware.getProcessor();
        disks = hardware.getDiskStores().stream()
                .filter(disk -> !NO_REAL_DISK.matcher(disk.getName()).matches())
                .toList();
    }

    @Override
    public Counters read() {
        long[] millis = processor.getSystemCpuLoadTicks();
        Counters cpu = Counters.ofCpu(
                (double)
                        BUSY.stream().mapToLong(type -> millis[type.getIndex()]).sum(),
                (double) LongStream.of(millis).sum());
        if (disks.isEmpty() || !disks.stream().allMatch(HWDiskStore::updateAttributes)) {
            return cpu;
        }
        return cpu.with(new IoCounters(
                sum(HWDiskStore::getReads),
                sum(HWDiskStore::getWrites),
                sum(HWDiskStore::getReadBytes),
                sum(HWDiskStore::getWriteBytes)));
    }

    private long sum(ToLongFunction<HWDiskStore> counter) {
        return disks.stream().mapToLong(counter).sum();
    }
}
