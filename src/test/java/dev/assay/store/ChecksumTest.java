package dev.assay.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class ChecksumTest {
  /** Another encoding would make every stored run look damaged. */
  @Test
  void valuesAreEncodedAsInStoredDatabases() {
    CRC32C expected = new CRC32C();
    expected.update(
        HexFormat.of()
            .parseHex("ac02" + "01" + "00" + "02c3a9" + "ffffffffffffffffff01".repeat(9)));
    Checksum sum = new Checksum().add(300).add(true).add("").add("\u00E9");
    for (int i = 0; i < 9; i++) {
      sum.add(-1);
    }
    assertThat(sum.value()).isEqualTo((int) expected.getValue());
  }
}
