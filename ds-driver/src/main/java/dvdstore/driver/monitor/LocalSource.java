package dvdstore.driver.monitor;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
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
        Counters counters = new Counters()
                .add(Counters.CPU_CAPACITY, (double) LongStream.of(millis).sum());
        BUSY.forEach(type -> counters.add(Counters.CPU, (double) millis[type.getIndex()]));
        if (disks.stream().allMatch(HWDiskStore::updateAttributes)) {
            disks.forEach(disk -> counters.add(Counters.READS, (double) disk.getReads())
                    .add(Counters.WRITES, (double) disk.getWrites())
                    .add(Counters.BYTES_READ, (double) disk.getReadBytes())
                    .add(Counters.BYTES_WRITTEN, (double) disk.getWriteBytes()));
        }
        return counters;
    }
}
