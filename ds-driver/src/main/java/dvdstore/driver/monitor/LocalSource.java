package dvdstore.driver.monitor;

import dvdstore.driver.monitor.internal.ThisMachine;
import dvdstore.report.format.internal.TestBed;
import dvdstore.report.metrics.internal.Metric;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import oshi.SystemInfo;
import oshi.hardware.CentralProcessor.TickType;
import oshi.hardware.GlobalMemory;
import oshi.hardware.HWDiskStore;
import oshi.hardware.HardwareAbstractionLayer;
import oshi.hardware.NetworkIF;
import oshi.hardware.VirtualMemory;

/** This machine. */
final class LocalSource implements Source {
    private static final Set<TickType> BUSY =
            EnumSet.of(TickType.USER, TickType.NICE, TickType.SYSTEM, TickType.IRQ, TickType.SOFTIRQ);
    private static final double MB = 1e-6;
    private static final int SECTOR = 512;

    private final HardwareAbstractionLayer hardware = new SystemInfo().getHardware();
    private final List<HWDiskStore> disks = hardware.getDiskStores().stream()
            .filter(disk -> !NO_REAL_DISK.matcher(disk.getName()).matches())
            .toList();
    private final List<NetworkIF> cards = hardware.getNetworkIFs().stream()
            .filter(card -> card.getBytesRecv() > 0
                    && !NO_REAL_NETWORK.matcher(card.getName()).matches())
            .toList();

    private final boolean missesGuests;

    /** Windows counts its guests' time as idle. */
    LocalSource(boolean isHypervisor) {
        missesGuests = isHypervisor && File.separatorChar == '\\';
    }

    @Override
    public boolean missesGuests() {
        return missesGuests;
    }

    @Override
    public Counters read() throws IOException {
        long[] millis = hardware.getProcessor().getSystemCpuLoadTicks();
        Counters counters = new Counters()
                .add(Counters.CPU_CAPACITY, (double) LongStream.of(millis).sum())
                .add(Counters.STOLEN_TIME, (double) millis[TickType.STEAL.getIndex()]);
        if (!missesGuests) {
            BUSY.forEach(type -> counters.add(Counters.CPU, (double) millis[type.getIndex()]));
        }
        for (HWDiskStore disk : disks) {
            addDisk(disk, counters);
        }
        GlobalMemory memory = hardware.getMemory();
        VirtualMemory swap = memory.getVirtualMemory();
        counters.level(Counters.MEMORY_AVAILABLE, MB * memory.getAvailable())
                .add(Metric.SWAPPED_IN, MB * memory.getPageSize() * swap.getSwapPagesIn())
                .add(Counters.SWAPPED_OUT, MB * memory.getPageSize() * swap.getSwapPagesOut());
        for (NetworkIF card : cards) {
            if (card.updateAttributes()) {
                counters.add(Counters.RECEIVED.of(card.getName()), MB * card.getBytesRecv())
                        .add(Counters.SENT.of(card.getName()), MB * card.getBytesSent());
            }
        }
        return counters;
    }

    @Override
    public List<TestBed.Entry> testBed(String name) {
        return List.of(ThisMachine.describe(TestBed.MACHINE, name));
    }

    /** OSHI has no times of reads and writes, so on Linux the kernel is asked itself. */
    private static void addDisk(HWDiskStore disk, Counters counters) throws IOException {
        String name = disk.getName().replaceFirst("^(/dev/|\\\\\\\\\\.\\\\)", "");
        Path stat = Path.of("/sys/block", name.replaceAll("\\W", "!"), "stat");
        if (Files.exists(stat)) {
            double[] field = Stream.of(Files.readString(stat).strip().split("\\s+"))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            counters.addOfDisk(Metric.READS, name, field[0])
                    .addOfDisk(Metric.BYTES_READ, name, SECTOR * field[2])
                    .addOfDisk(Metric.READ_TIME, name, field[3])
                    .addOfDisk(Metric.WRITES, name, field[4])
                    .addOfDisk(Metric.BYTES_WRITTEN, name, SECTOR * field[6])
                    .addOfDisk(Metric.WRITE_TIME, name, field[7])
                    .addOfDisk(Counters.DISK_BUSY, name, field[9] / 10);
            if (field.length > 16) {
                counters.addOfDisk(Metric.FLUSHES, name, field[15]).addOfDisk(Metric.FLUSH_TIME, name, field[16]);
            }
        } else if (disk.updateAttributes()) {
            counters.addOfDisk(Metric.READS, name, (double) disk.getReads())
                    .addOfDisk(Metric.BYTES_READ, name, (double) disk.getReadBytes())
                    .addOfDisk(Metric.WRITES, name, (double) disk.getWrites())
                    .addOfDisk(Metric.BYTES_WRITTEN, name, (double) disk.getWriteBytes());
        }
    }
}
