package dev.assay.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.StringLength;

class NaturalOrderTest {
  @Property(seed = "1")
  void numbersOfAnyLengthSortByValueAndThenByWhatFollows(
      @ForAll @CharRange(from = '0', to = '2') @StringLength(min = 1, max = 25) String a,
      @ForAll @CharRange(from = '0', to = '2') @StringLength(min = 1, max = 25) String b) {
    int byValue = new BigInteger(a).compareTo(new BigInteger(b));
    assertThat(Integer.signum(NaturalOrder.compare("t" + a + "x", "t" + b + "y")))
        .isEqualTo(byValue == 0 ? -1 : byValue);
  }
}
