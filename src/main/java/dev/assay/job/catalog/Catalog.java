package dev.assay.job.catalog;

import dev.assay.model.Notice;
import dev.assay.model.problem.Problem;
import dev.assay.model.run.Contest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What there is to grade, and what was noticed while finding it.
 *
 * @param overridesFiles where each problem's overrides.csv is or would be, relative to the input
 *     folder if it is below that
 */
public record Catalog(
    List<Problem> problems,
    List<Notice> notices,
    Contest contest,
    Map<String, Path> overridesFiles) {

  public Catalog(List<Problem> problems, List<Notice> notices) {
    this(problems, notices, Contest.NONE, Map.of());
  }
}
