/* The part of supervisor.c that isolates a run. Only Linux has it. */
#ifdef __linux__
#include <grp.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/statfs.h>
#include <sys/syscall.h>

#if defined(__x86_64__)
#define NATIVE_ARCH AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define NATIVE_ARCH AUDIT_ARCH_AARCH64
#else
#error "the sandbox's system-call filter knows only x86-64 and 64-bit Arm"
#endif

#define LOAD(member) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, member))
#define IF_EQUAL(value, then, otherwise) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, then, otherwise)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define REFUSE(error) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (error))
#define NEVER(call) IF_EQUAL(call, 0, 1), REFUSE(ENOSYS)
#define ONLY_WITH(call, first) IF_EQUAL(call, 0, 4), LOAD(args[0]), IF_EQUAL(first, 0, 1), ALLOW, REFUSE(EPERM)
#define NOT_WITH(call, first) IF_EQUAL(call, 0, 4), LOAD(args[0]), IF_EQUAL(first, 1, 0), ALLOW, REFUSE(EPERM)
#define SKIPPED_WITH(call, first) IF_EQUAL(call, 0, 4), LOAD(args[0]), IF_EQUAL(first, 1, 0), ALLOW, REFUSE(0)

/* Installed once and inherited, as installing it costs a good part of a whole run. */
static void restrict_system_calls(void) {
  struct sock_filter rules[] = {
      LOAD(arch), IF_EQUAL(NATIVE_ARCH, 1, 0), REFUSE(ENOSYS),
      LOAD(nr), BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, 0x40000000 /* x32 */, 0, 1), REFUSE(ENOSYS),
      /* These hold memory that no process is charged for, or state that outlives a run. */
      NEVER(SYS_memfd_create), NEVER(447 /* memfd_secret */), NEVER(SYS_shmget), NEVER(SYS_semget),
      NEVER(SYS_msgget), NEVER(SYS_mq_open), NEVER(SYS_add_key), NEVER(SYS_request_key), NEVER(SYS_keyctl),
      /* These are much kernel to attack, and of no use to a solution. */
      NEVER(425 /* io_uring_setup */), NEVER(SYS_bpf), NEVER(SYS_perf_event_open), NEVER(SYS_userfaultfd),
      NEVER(SYS_ptrace), ONLY_WITH(SYS_socket, AF_UNIX),
      /* These could reach the runner, which is process 1. */
      ONLY_WITH(SYS_prlimit64, 0), NOT_WITH(SYS_kill, 1), NOT_WITH(SYS_tkill, 1), NOT_WITH(SYS_tgkill, 1),
      NOT_WITH(SYS_rt_sigqueueinfo, 1), NOT_WITH(SYS_rt_tgsigqueueinfo, 1), NEVER(424 /* pidfd_send_signal */),
      /* make sets its children's effective ids to the real ones, which fails as those are not mapped.
         A program has no other ids to change to, so the call does nothing and succeeds. */
      SKIPPED_WITH(SYS_setresuid, -1U), SKIPPED_WITH(SYS_setresgid, -1U),
      ALLOW};
  struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  check(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
  check(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "seccomp");
}

/* Sets the last process id of whichever PID namespace writes to it; -1 if this kernel has none. */
static int last_pid = -1;

static void prepare_jail(void) {
  /* Bubblewrap's own /proc/sys is read-only. */
  if (mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) == 0) {
    last_pid = open("/proc/sys/kernel/ns_last_pid", O_WRONLY | O_CLOEXEC);
    check(umount2("/proc", MNT_DETACH), "unmount /proc");
  }
  restrict_system_calls();
}

/* Copying an address space would be half the cost of a run, so the runner uses the supervisor's,
   which only waits. Two stacks take turns, as one runner starts while the last is still exiting. */
static pid_t start_in_namespaces(int (*runner)(void *)) {
  static _Alignas(16) char stacks[2][1 << 18];
  static int turn;
  turn = !turn;
  return clone(runner, stacks[turn] + sizeof stacks[turn], CLONE_VM | CLONE_NEWPID | CLONE_NEWNS | SIGCHLD, NULL);
}

/* The build that is mounted at /program, or empty. */
static char shown[PATH_MAX];

static void enter_namespaces(void) {
  *shown = 0;
  check(mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL), "make mounts private");
  check(mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC | MS_RDONLY, NULL), "mount /proc");
  /* The runner's accounts would tell a run about those before it. /program is still empty. */
  check(mount("/program", "/proc/1", NULL, MS_BIND, NULL), "hide the runner");
}

/* Shows the run's own program, hides all others, and says where the former now is. */
static const char *cover_scratch(void) {
  if (strcmp(shown, request.folder)) {
    if (*shown) check(umount2("/program", MNT_DETACH), "unmount a build");
    /* A bind mount is read-only if its source is. */
    if (*request.folder) check(mount(request.folder, "/program", NULL, MS_BIND, NULL), request.folder);
    snprintf(shown, sizeof shown, "%s", request.folder);
  }
  int count = 0;
  while (request.keep[count]) count++;
  int kept[count + 1];
  for (int i = 0; i < count; i++) kept[i] = check(open(request.keep[i], O_PATH | O_CLOEXEC), request.keep[i]);
  snprintf(buffer, sizeof buffer, "size=%ld,nr_inodes=20000,mode=1777", request.scratch_bytes);
  check(mount("tmpfs", scratch, "tmpfs", MS_NOSUID | MS_NODEV, buffer), "mount the scratch folder");
  /* Toolchains that lie below /tmp must show through. */
  for (int i = 0; i < count; i++) {
    make_parents(join(request.keep[i], ""), strlen(scratch));
    check(fchdir(kept[i]), request.keep[i]);
    check(mount(".", request.keep[i], NULL, MS_BIND | MS_REC, NULL), request.keep[i]);
  }
  return "/program";
}

/* Whether this runner may take another run, which will then be process 2 like the first. Covered
   scratch folders hold on to their memory, so only a few, and only nearly empty ones, may pile up.
   A program can rearrange the folders above a kept toolchain, so those are never looked up twice. */
static int renew_namespaces(int runs) {
  enum { MOST_RUNS = 32, MOST_BYTES = 256 << 10, MOST_FILES = 100 };
  struct statfs left;
  return runs < MOST_RUNS && !request.keep[0] && statfs(scratch, &left) == 0 &&
         (left.f_blocks - left.f_bfree) * left.f_bsize <= MOST_BYTES && left.f_files - left.f_ffree <= MOST_FILES &&
         pwrite(last_pid, "1", 1, 0) == 1;
}

/* The process limit does not bind root, and is counted per user namespace. With no uid mapped in
   that namespace, exec drops every capability, and no further namespace can be made. */
static int give_up_privileges(void) {
  if (geteuid() == 0 && (setgroups(0, NULL) || setresgid(NOBODY, NOBODY, NOBODY) || setresuid(NOBODY, NOBODY, NOBODY)))
    return -1;
  return unshare(CLONE_NEWUSER);
}
#else
static void prepare_jail(void) { errno = ENOSYS, fail("isolation needs Linux"); }
static pid_t start_in_namespaces(int (*runner)(void *)) { return (void)runner, -1; }
static void enter_namespaces(void) {}
static int renew_namespaces(int runs) { return (void)runs, 0; }
static const char *cover_scratch(void) { return NULL; }
static int give_up_privileges(void) { return -1; }
#endif
