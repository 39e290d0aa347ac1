/* The part of supervisor.c that adds up what all of a run's processes use. Without /proc, only
   what the kernel reports for ended processes is known. */

enum { MAX_PROCESSES = 1024 };
static pid_t processes[MAX_PROCESSES];
static int process_count;

/* A sum of counters that processes or threads have. Those that end keep what they were seen with. */
struct tally {
  struct { pid_t id; long value; } last[MAX_PROCESSES];
  long sum;
};

/* The kernel forgets the time of a child whose parent ignores SIGCHLD, so each process's own is
   also added up as it is seen. */
static struct tally own_ticks;

static struct tally queued_ns;

static void count_in(struct tally *tally, pid_t id, long value) {
  int slot = id % MAX_PROCESSES;
  pid_t holder = tally->last[slot].id;
  /* Two living ones in one slot would be counted afresh at every look. */
  if (holder != id && holder && kill(holder, 0) == 0) return;
  tally->sum += value - (holder == id ? tally->last[slot].value : 0);
  tally->last[slot].id = id;
  tally->last[slot].value = value;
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

static void raise_to(long *most, long value) {
  if (value > *most) *most = value;
}

/* The most that a function makes of a file that each thread of a process has. */
static long most_of_threads(pid_t pid, const char *name, long (*value)(pid_t thread, const char *text)) {
  char path[NAME_MAX + 32];
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  DIR *threads = opendir(path);
  long most = 0;
  for (struct dirent *entry; threads && (entry = readdir(threads));) {
    pid_t thread = atoi(entry->d_name);
    snprintf(path, sizeof path, "task/%d/%s", thread, name);
    if (thread && read_proc(pid, path)) raise_to(&most, value(thread, buffer));
  }
  if (threads) closedir(threads);
  return most;
}

static long resident_pages(pid_t thread, const char *statm) {
  long pages;
  return (void)thread, sscanf(statm, "%*d %ld", &pages) == 1 ? pages : 0;
}

/* Whether a thread runs, or waits for a core or a disk. */
static long is_awake(pid_t thread, const char *stat) {
  const char *after_name = strrchr(stat, ')');
  return (void)thread, after_name && (after_name[2] == 'R' || after_name[2] == 'D');
}

/* Counts a thread's waits for a core, and says whether it is still waiting for its first turn. */
static long count_queued(pid_t thread, const char *schedstat) {
  long ns, turns;
  if (sscanf(schedstat, "%*d %ld %ld", &ns, &turns) != 2) return 0;
  count_in(&queued_ns, thread, ns);
  return turns == 0;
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
    long held = most_of_threads(processes[i], "statm", resident_pages) * page_kib;
    sum += held < shares[i] ? held : shares[i];
  }
  return sum;
}

/* Takes a sample, and says whether any thread of the run was awake. */
static int measure(void) {
  int awake = 0;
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
    awake = awake || is_awake(pid, buffer) || (own_threads > 1 && most_of_threads(pid, "stat", is_awake));
    /* A process whose first thread has ended shows its memory only through the others. */
    if (pages == 0 && own_threads > 1) pages = most_of_threads(pid, "statm", resident_pages);
    ticks += times[0] + times[1] + times[2] + times[3];
    count_in(&own_ticks, pid, times[0] + times[1]);
    threads += own_threads;
    memory_kib += pages * page_kib;
    processes[process_count++] = pid;
  }
  if (all) closedir(all);
  /* Pages shared after a fork count once. Finding them is slow, so it waits until it matters. */
  if (process_count > 1 && memory_kib > request.memory_kib) memory_kib = shares_kib(page_kib);
  raise_to(&seen.cpu_ms, seen.reaped_us / 1000 + ticks * 1000 / sysconf(_SC_CLK_TCK));
  raise_to(&seen.cpu_ms, own_ticks.sum * 1000 / sysconf(_SC_CLK_TCK));
  raise_to(&seen.memory_kib, memory_kib);
  raise_to(&seen.threads, threads);
  raise_to(&seen.processes, process_count);
  return awake;
}

/* Takes a sample, and adds the time since the last one to the run's sleep if no thread is awake. */
static void measure_interval(long us) {
  /* One thread can wake another and go to sleep while they are read, so sleep is seen twice. */
  int asleep = !measure() && !measure();
  /* A late sample says little about the time before it, unless the last one agrees. */
  if (asleep) seen.asleep_us += seen.was_asleep || us < POLL_MS * 1000 ? us : POLL_MS * 1000;
  seen.was_asleep = asleep;
}

static void measure_ended(void) {
  raise_to(&seen.cpu_ms, seen.reaped_us / 1000);
  raise_to(&seen.memory_kib, seen.reaped_kib);
}

/* Adds the waits for a core that the kernel has counted. It counts one only when it is over, by
   when a brief thread is gone, so the interval counts too if a thread has yet to start. */
static void measure_queueing(long us) {
  long unstarted = 0;
  for (int i = 0; i < process_count; i++) unstarted |= most_of_threads(processes[i], "schedstat", count_queued);
  if (unstarted) queued_ns.sum += us * 1000;
}

/* The part of a run's wall time in which it neither computed nor slept. */
static long waited_ms(long wall_ms) {
  long own_ms = seen.cpu_ms + seen.asleep_us / 1000;
  return own_ms < wall_ms ? wall_ms - own_ms : 0;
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
