package dev.assay.judge.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UncaughtExceptionTest {
  @Test
  void aLongTraceGivesItsExceptionAndFirstFrame() {
    String errors =
        "debug\nException in thread \"t\" StackOverflowError\n"
            + "\tat A.f(A.java:3)\n".repeat(1024);
    assertThat(UncaughtException.in(errors, "Exception in thread"))
        .isEqualTo("Exception in thread \"t\" StackOverflowError at A.f(A.java:3)");
  }

  @Test
  void aTraceThatNamesItsExceptionLastGivesThatName() {
    String errors =
        "Traceback (most recent call last):\n  File \"a.py\"\n    f()\nKeyError: 1\nmore\n";
    assertThat(UncaughtException.in(errors, "Traceback"))
        .isEqualTo("Traceback (most recent call last): KeyError: 1");
  }

  @Test
  void otherTextIsNoException() {
    assertThat(UncaughtException.in("debug", "Traceback")).isEmpty();
    assertThat(UncaughtException.in("debug", "")).isEmpty();
  }
}
