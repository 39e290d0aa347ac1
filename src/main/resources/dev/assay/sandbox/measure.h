/* The part of supervisor.c that adds up what all of a run's processes use. Without /proc, only
   what the kernel reports for ended processes is known. */

enum { MAX_PROCESSES = 1024 };
static pid_t processes[MAX_PROCESSES];
static int process_count;

/* The kernel forgets the time of a child whose parent ignores SIGCHLD, so each process's own is
   also added up as it is seen. */
static struct {
  struct { pid_t pid; long ticks; } last[MAX_PROCESSES];
  long ticks;
} own;

static void add_own_ticks(pid_t pid, long ticks) {
  int slot = pid % MAX_PROCESSES;
  /* Two living processes in one slot would be counted afresh at every look. */
  if (own.last[slot].pid != pid && own.last[slot].pid && kill(own.last[slot].pid, 0) == 0) return;
  own.ticks += ticks - (own.last[slot].pid == pid ? own.last[slot].ticks : 0);
  own.last[slot].pid = pid;
  own.last[slot].ticks = ticks;
}

static char *read_proc(pid_t pid, const char *name) {
  char path[NAME_MAX + 64];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
  int fd = open(path, O_RDONLY);
  long n = fd < 0 ? -1 : read(fd, buffer, sizeof buffer - 1);
  if (fd >= 0) close(fd);
  if (n <= 0) return NULL;
  buffer[n] = 0;
  return buffer;
}

/* The sum, or the largest, of the second numbers in a file that each thread of a process has. */
static long over_threads(pid_t pid, const char *name, int add) {
  char path[NAME_MAX + 32];
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *threads = opendir(path);
  long most = 0, value;
  for (struct dirent *entry; threads && (entry = readdir(threads));) {
    snprintf(path, sizeof path, "task/%s/%s", entry->d_name, name);
    if (atoi(entry->d_name) && read_proc(pid, path) && sscanf(buffer, "%*d %ld", &value) == 1)
      most = add ? most + value : value > most ? value : most;
  }
  if (threads) closedir(threads);
  return most;
}

static void raise_to(long *most, long value) {
  if (value > *most) *most = value;
}

/* Like waitpid, but adds what the process and the children that it reaped have used to the run. */
static pid_t reap(pid_t wanted, int *status, int options) {
  struct rusage usage;
  pid_t ended = wait4(wanted, status, options, &usage);
  if (ended <= 0) return ended;
  seen.reaped_us += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000L + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  raise_to(&seen.reaped_kib, usage.ru_maxrss);
  return ended;
}

/* The sum of the processes' shares of their pages. A process that ends leaves its share to those
   read after it, so each counts only for what it still holds once all have been read. */
static long shares_kib(long page_kib) {
  long shares[MAX_PROCESSES], sum = 0;
  for (int i = 0; i < process_count; i++) {
    char *share = read_proc(processes[i], "smaps_rollup") ? strstr(buffer, "\nPss:") : NULL;
    shares[i] = share ? atol(share + 5) : LONG_MAX;
  }
  for (int i = 0; i < process_count; i++) {
    long held = over_threads(processes[i], "statm", 0) * page_kib;
    sum += held < shares[i] ? held : shares[i];
  }
  return sum;
}

static void measure(void) {
  long ticks = 0, threads = 0, page_kib = sysconf(_SC_PAGESIZE) / 1024, memory_kib = 0;
  DIR *all = opendir("/proc");
  process_count = 0;
  for (struct dirent *entry; all && process_count < MAX_PROCESSES && (entry = readdir(all));) {
    pid_t pid = atoi(entry->d_name);
    char *after_name = pid > 1 && read_proc(pid, "stat") ? strrchr(buffer, ')') : NULL;
    long session, times[4], own_threads, pages;
    if (!after_name ||
        sscanf(after_name, ") %*c %*d %*d %ld %*d %*d %*u %*u %*u %*u %*u %ld %ld %ld %ld %*d %*d %ld %*d %*u %*u %ld",
               &session, times, times + 1, times + 2, times + 3, &own_threads, &pages) != 7 ||
        (!jailed && session != program))
      continue;
    /* A process whose first thread has ended shows its memory only through the others. */
    if (pages == 0 && own_threads > 1) pages = over_threads(pid, "statm", 0);
    ticks += times[0] + times[1] + times[2] + times[3];
    add_own_ticks(pid, times[0] + times[1]);
    threads += own_threads;
    memory_kib += pages * page_kib;
    processes[process_count++] = pid;
  }
  if (all) closedir(all);
  /* Pages shared after a fork count once. Finding them is slow, so it waits until it matters. */
  if (process_count > 1 && memory_kib > request.memory_kib) memory_kib = shares_kib(page_kib);
  raise_to(&seen.cpu_ms, seen.reaped_us / 1000 + ticks * 1000 / sysconf(_SC_CLK_TCK));
  raise_to(&seen.cpu_ms, own.ticks * 1000 / sysconf(_SC_CLK_TCK));
  raise_to(&seen.memory_kib, memory_kib);
  raise_to(&seen.threads, threads);
}

static void measure_ended(void) {
  raise_to(&seen.cpu_ms, seen.reaped_us / 1000);
  raise_to(&seen.memory_kib, seen.reaped_kib);
}

/* How long the run's living threads have waited for a core. */
static long queued_ms(void) {
  long ns = 0;
  for (int i = 0; i < process_count; i++) ns += over_threads(processes[i], "schedstat", 1);
  return ns / 1000000;
}

static int has_closed_stdout(void) {
  char path[64];
  struct stat status;
  snprintf(path, sizeof path, "/proc/%d/fd/1", program);
  return process_count > 0 && lstat(path, &status) < 0 && errno == ENOENT;
}

static void end_all(void) {
  kill(jailed ? -1 : -program, SIGKILL);
  if (!jailed && reap(program, NULL, WNOHANG) == 0) kill(program, SIGKILL);
  while (reap(-1, NULL, 0) > 0 || errno == EINTR) continue;
}
