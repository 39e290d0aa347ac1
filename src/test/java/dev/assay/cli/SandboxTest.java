package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SandboxTest extends Scenario {
  private static final Control SANDBOX_NONE = new Control(List.of());

  /**
   * A program that prints 2, the right answer, only if it was kept from what it tried. It would do
   * so too if the attempt could never work, which its control rules out.
   */
  private record Probe(String name, Control control, String attempt) {
    String program() {
      return "import os, socket, resource, signal, ctypes, time\ntry:\n"
          + attempt.indent(2)
          + "  print('got through')\nexcept (OSError, AssertionError):\n  print(2)\n";
    }
  }

  /**
   * How a probe is run without its guard.
   *
   * @param launcher starts plain python3, where {@code --sandbox none} would keep the guard
   */
  private record Control(List<String> launcher) {}

  private static Control launchedBy(String... launcher) {
    return new Control(List.of(launcher));
  }

  /**
   * Controls must leave the machine alone, so they give stand-ins for the jail's places.
   *
   * @param top what comes before the jail's absolute paths
   */
  private List<Probe> probes(int port, String top, long supervisor) {
    return List.of(
        new Probe(
            "network", SANDBOX_NONE, "socket.create_connection(('127.0.0.1', " + port + "), 1)"),
        new Probe("answers", SANDBOX_NONE, "open('" + path("input/sum/1.out") + "')"),
        new Probe("write-workspace", SANDBOX_NONE, "open('" + path("planted") + "', 'w')"),
        new Probe("write-own-build", SANDBOX_NONE, "open('" + top + "/program/planted', 'w')"),
        new Probe("write-root", SANDBOX_NONE, "open('" + top + "/planted', 'w')"),
        new Probe("other-builds", SANDBOX_NONE, "os.listdir('" + top + "/tmp/.builds')"),
        new Probe(
            "environment",
            launchedBy("env", "SECRET=1"),
            "assert set(os.environ) - {'PATH', 'HOME', 'TMPDIR', 'LANG', 'LC_CTYPE',"
                + " 'PYTHONINTMAXSTRDIGITS'}"),
        // An ordinary user has capabilities only in a user namespace of their own.
        new Probe(
            "capabilities",
            launchedBy("unshare", "--user", "--map-root-user"),
            "assert 'CapEff:\\t0000000000000000' not in open('/proc/self/status').read()"),
        new Probe("signal-supervisor", SANDBOX_NONE, "os.kill(" + supervisor + ", 0)"),
        new Probe(
            "limit-supervisor",
            SANDBOX_NONE,
            "resource.prlimit(" + supervisor + ", resource.RLIMIT_NOFILE)"),
        new Probe("talk-to-supervisor", SANDBOX_NONE, "os.listdir('/proc/" + supervisor + "/fd')"),
        new Probe("earlier-runs", SANDBOX_NONE, "open('/proc/" + supervisor + "/stat')"),
        new Probe(
            "inherited-files",
            launchedBy("sh", "-c", "exec \"$@\" 7</dev/null", "sh"),
            "assert len(os.listdir('/proc/self/fd')) > 4"),
        new Probe(
            "other-processes",
            SANDBOX_NONE,
            "assert len([p for p in os.listdir('/proc') if p.isdigit()]) > 2"),
        new Probe("namespaces", SANDBOX_NONE, "assert ctypes.CDLL(None).unshare(0x10000000) == 0"),
        new Probe("uncounted-memory", SANDBOX_NONE, "os.memfd_create('x')"),
        new Probe(
            "scratch-size",
            SANDBOX_NONE,
            "for i in range(100):\n  with open(f'f{i}', 'wb') as f: f.write(bytes(1 << 20))"),
        new Probe(
            "processes",
            SANDBOX_NONE,
            "for _ in range(200):\n  os.posix_spawn('/bin/sleep', ['sleep', '3'], {})"),
        // The second run finds what the first left.
        new Probe(
            "leftovers",
            launchedBy("sh", "-c", "\"$@\" >/dev/null && exec \"$@\"", "sh"),
            "marks = 'mark', '%s/tmp/mark', '%s/dev/shm/mark2'\n".formatted(top, top)
                + "assert any([os.path.exists(p) or open(p, 'w').close() for p in marks])"));
  }

  private void submit(Probe probe) throws IOException {
    write("input/sum/submissions/AC-" + probe.name() + ".py", probe.program());
  }

  @Test
  void theGuardsHold() throws IOException {
    files("input/sum", "1.in", "1\n", "1.out", "2\n", "2.in", "2\n", "2.out", "2\n");
    Path secret = write("secret.h", "#define LEAK 2\n");
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      for (Probe probe : probes(listener.getLocalPort(), "", 1)) {
        submit(probe);
      }
      write(
          "input/sum/submissions/CE-include.c",
          "#include \"" + secret + "\"\nint main(void) { return 0; }");
      assay("run", "--jobs", "1").exits(0);
      assertVerdictsAsNamed();
      listener.setSoTimeout(1);
      assertThatThrownBy(listener::accept).isInstanceOf(SocketTimeoutException.class);
    }
    assertThat(root.resolve("planted")).doesNotExist();
  }

  @Test
  void everyProbeGetsThroughWithoutItsGuard() throws Exception {
    files("input/sum", "1.in", "1\n", "1.out", "got through\n");
    // The limits are not the guards in question, and a busy machine must not trip them.
    write("input/sum/assay.yaml", "{time_limit: 30, memory_limit: 1024}");
    for (String folder : List.of("program", "tmp/.builds", "dev/shm")) {
      Files.createDirectories(root.resolve("top").resolve(folder));
    }
    long supervisor = spawn(root, Map.of(), List.of("sleep", "180")).process().pid();
    List<String> accepted = new ArrayList<>();
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      for (Probe probe : probes(listener.getLocalPort(), path("top"), supervisor)) {
        if (probe.control().equals(SANDBOX_NONE)) {
          submit(probe);
          accepted.add("AC-" + probe.name() + ".py AC");
        } else {
          assertThat(launch(probe)).as(probe.name()).isEqualTo("got through\n");
        }
      }
      assay("run", "--sandbox", "none", "--jobs", "1").exits(0);
    }
    assertThat(rows("submissions.csv", "submission", "verdict", "message"))
        .containsExactlyInAnyOrderElementsOf(accepted);
  }

  private String launch(Probe probe) throws Exception {
    Path program = write("plain/" + probe.name() + "/probe.py", probe.program());
    List<String> command = new ArrayList<>(probe.control().launcher());
    command.addAll(List.of("python3", "-B", program.toString()));
    return spawn(program.getParent(), Map.of(), command).finish().exits(0).all();
  }

  /** Runs share namespaces, so there are more of them here than one set of namespaces serves. */
  @Test
  void aRunInheritsNothingFromThoseBeforeIt() throws IOException {
    sumProblem(40);
    write(
        "input/sum/submissions/AC-a.c",
        """
        #include <dirent.h>
        #include <fcntl.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include <time.h>
        #include <unistd.h>
        int main(void) {
          int a, b, processes = 0, files = 0;
          scanf("%d %d", &a, &b);
          for (int fd = 3; fd < 256; fd++) files += fcntl(fd, F_GETFD) >= 0;
          DIR *all = opendir("/proc");
          for (struct dirent *entry; (entry = readdir(all));) processes += atoi(entry->d_name) > 0;
          if (getpid() != 2 || processes != 2 || files || !access("/tmp/.builds", F_OK)) return 1;
          if (open("mark", O_CREAT | O_EXCL, 0666) < 0 || open("/tmp/mark", O_CREAT | O_EXCL, 0666) < 0) return 2;
          if (a == 1) {
            char *volatile memory = malloc(100 << 20);
            memset(memory, 1, 100 << 20);
            while (clock() < CLOCKS_PER_SEC / 2) continue;
          }
          if (!fork()) return setsid(), sleep(5), 0;
          printf("%d\\n", a + b);
        }
        """);
    write("input/sum/submissions/WA-b.c", "int main(void) { return 0; }");
    assay("run", "--jobs", "1").exits(0);
    assertVerdictsAsNamed();
    List<Integer> memory = rows("tests.csv", "memory_kib").stream().map(Integer::valueOf).toList();
    List<Integer> cpu = rows("tests.csv", "cpu_ms").stream().map(Integer::valueOf).toList();
    assertThat(memory.get(0)).isGreaterThan(100 << 10);
    assertThat(cpu.get(0)).isGreaterThanOrEqualTo(499);
    assertThat(memory.subList(1, 80)).allMatch(kib -> kib < 50 << 10);
    assertThat(cpu.subList(1, 80)).allMatch(millis -> millis < 499);
  }

  @Test
  void aToolchainBelowTheScratchFolderShowsThroughOnEveryRun() throws IOException {
    sumProblem(3);
    Path tool =
        write(
            "kit/tools/adder",
            "#!/bin/sh\nread a b\necho $((a + b))\nmv " + path("kit") + " /tmp/moved\n");
    Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwxr-xr-x"));
    assertThat(tool).startsWith(Path.of("/tmp"));
    write(
        "languages.yaml",
        "adder: {extensions: [.add], tool: '" + tool + "', version: [], run: '{tool}'}");
    write("input/sum/submissions/AC-a.add", "x");
    assay("run", "--jobs", "1").exits(0);
    assertVerdictsAsNamed();
  }

  private static boolean isRunning(String marker) {
    return ProcessHandle.allProcesses()
        .anyMatch(process -> process.info().commandLine().orElse("").contains(marker));
  }

  @Test
  void aRunsProcessesEndWithItAndWithAssay() throws Exception {
    sumProblem(1);
    String marker = "150." + ProcessHandle.current().pid();
    String daemon =
        "import os, time\nif not os.fork():\n  os.setsid()\n  os.execv('/bin/sleep', ['sleep', '"
            + marker
            + "'])\n";
    write("input/sum/submissions/AC-a.py", daemon + "time.sleep(0.1)\nprint(2)");
    assay("run").exits(0);
    assertVerdictsAsNamed();
    assertThat(isRunning(marker)).isFalse();
    write("input/sum/submissions/AC-a.py", daemon + "time.sleep(150)");
    Spawned run = spawn("run", "--time-limit", "200");
    until(() -> isRunning(marker));
    assay("run").exits(2).says("in use");
    run.process().destroyForcibly();
    until(() -> !isRunning(marker));
  }

  @Test
  void aSandboxThatCannotStartStopsTheRunWithARemedy() throws Exception {
    sumProblem(1);
    write("input/sum/submissions/a.c", SUM_C);
    write(
            "tools/bwrap",
            "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1\n")
        .toFile()
        .setExecutable(true);
    spawn(root, Map.of("PATH", path("tools") + ":" + System.getenv("PATH")), command("run"))
        .finish()
        .exits(3)
        .says("No permissions", "sysctl", "--sandbox none");
    assertThat(root.resolve("reports/latest")).doesNotExist();
  }

  @Test
  void programsMayRaiseTheirStackLimitAndRunMake() throws IOException {
    sumProblem(1);
    files(
        "input/sum/submissions",
        "AC-stack.py",
        "import resource\nresource.setrlimit(resource.RLIMIT_STACK, (1 << 27, -1))\nprint(2)",
        "AC-make.py",
        """
        import subprocess
        open('two.c', 'w').write('int puts(const char *); int main(void) { puts("2"); }')
        subprocess.run('make -s CC=gcc two && ./two', shell=True, check=True)
        """,
        "AC-same-ids.py",
        """
        import os
        def ids(): return [line for line in open('/proc/self/status') if line[:3] in ('Uid', 'Gid', 'Cap')]
        before = ids()
        os.setresgid(-1, 0, 0)
        os.setresuid(-1, 0, 0)
        print(2 if ids() == before else 'got through')
        """);
    assay("run", "--time-limit", "10").exits(0);
    assertVerdictsAsNamed();
  }
}
