package dev.assay.testdata.audit;

import dev.assay.testdata.jury.TestInput;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input that the audit made, which the validators accept and a member of the jury has answered.
 *
 * @param name what kind of input it is, for its file; {@code reason} says so in words
 * @param traits what sets it apart from others
 */
record NewInput(String name, String reason, TestInput test, List<Traits.Trait> traits) {
  static final Comparator<NewInput> BY_SIZE =
      Comparator.comparing(NewInput::test, TestInput.BY_SIZE);

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NewInput input && input.test.equals(test);
  }

  @Override
  public int hashCode() {
    return test.hashCode();
  }
}
