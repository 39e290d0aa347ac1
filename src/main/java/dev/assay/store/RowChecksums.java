package dev.assay.store;

import dev.assay.model.Points;
import dev.assay.model.ResultSummary;
import dev.assay.model.Usage;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The checksums that results and tasks are stored with. They are part of the database format. */
final class RowChecksums {
  private RowChecksums() {}

  static int ofLog(byte[] log) {
    return new Checksum().add(log).value();
  }

  static int ofTask(long id, int test, long result, boolean cached) {
    return new Checksum().add(id).add(test).add(result).add(cached).value();
  }

  static int ofResult(long id, @Nullable UUID key, ResultSummary summary, int logChecksum) {
    Checksum sum = new Checksum().add(id).add(logChecksum).add(key != null);
    if (key != null) {
      sum.add(key.getMostSignificantBits()).add(key.getLeastSignificantBits());
    }
    Usage usage = summary.usage();
    sum.add(usage != null);
    if (usage != null) {
      sum.add(usage.cpuMillis()).add(usage.wallMillis()).add(usage.memoryKib());
    }
    Points points = summary.points();
    sum.add(points != null);
    if (points != null) {
      sum.addDecimal(points.value()).add(points.multiplier());
    }
    return sum.add(summary.cases())
        .add(summary.passed())
        .add(summary.closeToLimit())
        .add(summary.verdict().name())
        .add(summary.message())
        .add(summary.worker())
        .value();
  }
}
