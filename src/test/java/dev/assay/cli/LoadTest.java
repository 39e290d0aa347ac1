package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The programs share one core with the busy loops, so the load is the same on any machine. */
class LoadTest extends Scenario {
  private static final String PYTHON =
      """
      import os, sys, threading, time
      os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
      def work(seconds):
        while time.process_time() < seconds: pass
      """;
  private static final String C =
      """
      #define _GNU_SOURCE
      #include <pthread.h>
      #include <sched.h>
      #include <signal.h>
      #include <stdio.h>
      #include <sys/wait.h>
      #include <time.h>
      #include <unistd.h>
      void *work(void *millis) {
        struct timespec used;
        do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used); while (used.tv_nsec < (long) millis * 1000000);
        return 0;
      }
      void share_a_core(void) {
        cpu_set_t cores;
        sched_getaffinity(0, sizeof cores, &cores);
        for (int core = CPU_SETSIZE - 1; CPU_COUNT(&cores) > 1; core--) CPU_CLR(core, &cores);
        sched_setaffinity(0, sizeof cores, &cores);
      }
      """;

  private void submitC(String name, String body) throws IOException {
    write(
        "input/sum/submissions/" + name + ".c", C + "int main(void) { " + body + " puts(\"2\"); }");
  }

  @Test
  void waitingForACoreIsNoFaultButSleepingIs() throws IOException {
    sumProblem(1);
    files(
        "input/sum",
        "assay.yaml",
        "time_limit: 0.3",
        "submissions/AC-thread.py",
        PYTHON
            + "t = threading.Thread(target=work, args=[0.15])\nt.start()\nt.join()\n"
            + "time.sleep(0.03)\nprint(2)");
    submitC(
        "AC-brief-threads",
        "share_a_core(); for (int i = 0; i < 150; i++) { pthread_t t;"
            + " pthread_create(&t, 0, work, (void *) 1); pthread_join(t, 0); }");
    submitC(
        "AC-children",
        "share_a_core(); for (int i = 0; i < 30; i++) { if (!fork()) work((void *) 5), _exit(0);"
            + " wait(0); }");
    submitC("TLE-sleeper", "share_a_core(); for (int i = 0; i < 20; i++) usleep(50000);");
    files(
        "input/dialogue",
        "assay.yaml",
        "{time_limit: 0.1, checker: checker.py, checker_protocol: interactive}",
        "1.in",
        "1\n",
        "1.out",
        "2\n",
        "checker.py",
        PYTHON + "work(0.5)\nprint(1, flush=True)\nsys.exit(42 if input() == '2' else 43)",
        "submissions/AC-patient.c",
        "#include <stdio.h>\nint main(void) { getchar(); puts(\"2\"); }");
    for (int i = 0; i < 6; i++) {
      // Some kernels share a core out by sessions.
      String loop = "os.setsid()\nend = time.time() + 60\nwhile time.time() < end: pass";
      spawn(root, Map.of(), List.of("python3", "-c", PYTHON + loop));
    }
    assay("run", "--jobs", "2").exits(0);
    assertVerdictsAsNamed();
    assertThat(rows("tests.csv", "submission", "close"))
        .as("programs that needed no second run")
        .contains("AC-thread.py false", "AC-brief-threads.c false", "AC-children.c false");
  }

  @Test
  void childrenThatHideTheirTimeDoNotPassForWaiting() throws IOException {
    sumProblem(1);
    submitC(
        "TLE-hidden",
        "signal(SIGCHLD, SIG_IGN); for (int i = 0; i < 600; i++) { if (!fork()) work((void *) 7),"
            + " _exit(0); wait(0); }");
    assay("run", "--time-limit", "0.1").exits(0);
    assertVerdictsAsNamed();
  }

  @Test
  void aRunThatTheMachineMayHaveEndedIsNeverReused() throws IOException {
    sumProblem(1);
    submitC("AC-plain", "");
    submitC("RTE-killed", "raise(SIGKILL);");
    submitC("TLE-sleeper", "sleep(9);");
    assay("run", "--time-limit", "0.1").exits(0);
    assay("run", "--time-limit", "0.1").exits(0);
    assertThat(rows("tests.csv", "submission", "verdict", "cached"))
        .containsExactly("AC-plain.c AC true", "RTE-killed.c RTE false", "TLE-sleeper.c TLE false");
  }
}
