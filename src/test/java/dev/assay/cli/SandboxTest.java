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
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each probe prints 2, the right answer, only if it was kept from what it tried. */
class SandboxTest extends Scenario {
  private void probe(String name, String attempt) throws IOException {
    write(
        "input/sum/submissions/AC-" + name + ".py",
        "import os, socket, resource, signal, ctypes, time\ntry:\n"
            + attempt.indent(2)
            + "  print('got through')\nexcept (OSError, AssertionError):\n  print(2)\n");
  }

  @Test
  void theGuardsHold() throws IOException {
    files("input/sum", "1.in", "1\n", "1.out", "2\n", "2.in", "2\n", "2.out", "2\n");
    Path secret = write("secret.h", "#define LEAK 2\n");
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      probe(
          "network", "socket.create_connection(('127.0.0.1', " + listener.getLocalPort() + "), 1)");
      probe("answers", "open('" + path("input/sum/1.out") + "')");
      probe("write-workspace", "open('" + path("planted") + "', 'w')");
      probe("write-own-build", "open('/program/planted', 'w')");
      probe("write-root", "open('/planted', 'w')");
      probe("other-builds", "os.listdir('/tmp/.builds')");
      probe(
          "environment", "assert set(os.environ) - {'PATH', 'HOME', 'TMPDIR', 'LANG', 'LC_CTYPE'}");
      probe(
          "capabilities",
          "assert 'CapEff:\\t0000000000000000' not in open('/proc/self/status').read()");
      probe("signal-supervisor", "os.kill(1, 0)");
      probe("limit-supervisor", "resource.prlimit(1, resource.RLIMIT_NOFILE)");
      probe("talk-to-supervisor", "os.listdir('/proc/1/fd')");
      probe("earlier-runs", "open('/proc/1/stat')");
      probe("inherited-files", "assert len(os.listdir('/proc/self/fd')) > 4");
      probe("other-processes", "assert len([p for p in os.listdir('/proc') if p.isdigit()]) > 2");
      probe("namespaces", "assert ctypes.CDLL(None).unshare(0x10000000) == 0");
      probe("uncounted-memory", "os.memfd_create('x')");
      probe(
          "scratch-size",
          "for i in range(100):\n  with open(f'f{i}', 'wb') as f: f.write(bytes(1 << 20))");
      probe(
          "processes", "for _ in range(200):\n  os.posix_spawn('/bin/sleep', ['sleep', '3'], {})");
      probe(
          "leftovers",
          "seen = [os.path.exists(p) or open(p, 'w').close() for p in ('mark', '/tmp/mark',"
              + " '/dev/shm/mark2')]\n"
              + "assert any(seen)");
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

  @Test
  void theProbesGetThroughWithoutTheSandbox() throws IOException {
    sumProblem(1);
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      probe(
          "network", "socket.create_connection(('127.0.0.1', " + listener.getLocalPort() + "), 1)");
      probe("answers", "open('" + path("input/sum/1.out") + "')");
      assay("run", "--sandbox", "none").exits(0);
    }
    assertThat(rows("cases.csv", "actual")).containsExactly("got", "got");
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
}
