package dev.assay.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.intake.SampleFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldersTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "a.py bin/b.py lib/c.py, a.py bin lib",
    "a.py pyvenv.cfg bin/b lib/c lib64/d include/e share/f src/g, a.py src",
    "a.py pyvenv.cfg Scripts/b Lib/c Include/d, a.py",
    "a.js node_modules/b site-packages/c .git/d, a.js",
    "a.py env/conda-meta/history env/ssl/b, a.py",
    "a.py conda-meta/history bin/b, a.py"
  })
  void aProjectIsListedWithoutItsEnvironments(String files, String listed) throws IOException {
    SampleFiles.create(folder, files.split(" ", -1));
    assertThat(Folders.listProject(folder))
        .map(Folders::name)
        .containsExactly(listed.split(" ", -1));
  }
}
