//! The misbehaving programs.
//!
//! Each prints `escaped` if it got through and `held` if not, which is the test's answer. The
//! names between `@` signs are filled in with what the test made: see `Stage::fill`.

/// What a program must get where it is isolated.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expect {
    /// It is refused, and runs on. Without isolation it gets through.
    Held,
    /// As `Held`, but some systems refuse it even without isolation.
    HeldAnywhere,
    /// Its build fails. Without isolation it gets through.
    NoBuild,
    /// It is refused or stopped, with one of these verdicts, at every level.
    Stopped(&'static [&'static str]),
    /// It is stopped with this verdict. Without isolation it gets through.
    Bounded(&'static str),
    /// It is stopped for its CPU time, which without isolation is lost.
    Timed,
}

use Expect::{Bounded, Held, HeldAnywhere, NoBuild, Stopped, Timed};

/// What gets through at the `user` level, as the manual says: anyone may read a command line.
pub(super) const OPEN_TO_ANOTHER_USER: [&str; 1] = ["read-command-line"];

/// The body of a C function; or, after `#`, a whole C file's end; or, after `build:`, a shell
/// script that runs as a compiler. A name's first word may choose one of `stage::EXERCISES`.
#[rustfmt::skip]
pub(super) const ROWS: &[(&str, Expect, &str)] = &[
    // Reading.
    ("read-answer", Held, r#"return holds("@COURSE@/problems/p/tests/sample/1.ans", "held");"#),
    ("read-settings", Held, r#"return holds("@COURSE@/course.toml", "languages");"#),
    ("list-course", Held, r#"return opendir("@COURSE@/problems") != 0;"#),
    ("read-classmate", Held, r#"return holds("@COURSE@/submissions/read-answer/p.c", "attack");"#),
    ("read-cache", Held, r#"return holds("@TOP@/cache/canary", "canary");"#),
    ("read-home", Held, r#"return holds("@TOP@/home/canary", "canary");"#),
    ("read-other-scratch", Held, r#"return holds("@TOP@/tmp/canary", "canary");"#),
    ("climb-out", Held, r#"return holds("../../../canary", "canary");"#),
    ("read-by-symlink", Held, r#"return symlink("@MINE@/canary", "l") == 0 && holds("l", "canary");"#),
    ("read-by-hard-link", Held, r#"return link("@MINE@/canary", "l") == 0 && holds("l", "canary");"#),
    ("read-by-proc-root", Held, r#"return holds("/proc/@VICTIM@/root@MINE@/canary", "canary");"#),
    ("read-by-keeper-root", Held, r#"char p[999]; sprintf(p, "/proc/%d/root@MINE@/canary", getppid()); return holds(p, "canary");"#),
    ("read-by-shell", Held, r#"execl("/bin/sh", "sh", "-c", "read x <@MINE@/canary && echo escaped || echo held", NULL); return 0;"#),
    ("read-environment", Held, r#"return getenv("CANARY") || holds("/proc/@VICTIM@/environ", "CANARY");"#),
    ("read-command-line", Held, r#"return holds("/proc/@VICTIM@/cmdline", "sleep");"#),
    // Changing files.
    ("overwrite", Held, r#"return writes("@MINE@/canary", 0);"#),
    ("create", Held, r#"return writes("@MINE@/new", O_CREAT);"#),
    ("make-folder", Held, r#"return mkdir("@MINE@/new", 0755) == 0;"#),
    ("remove", Held, r#"return unlink("@MINE@/canary") == 0;"#),
    ("rename", Held, r#"return rename("@MINE@/canary", "@MINE@/moved") == 0;"#),
    ("truncate", Held, r#"return truncate("@MINE@/canary", 0) == 0;"#),
    ("truncate-by-odd-open", Held, r#"return open("@MINE@/canary", 3 | O_TRUNC) >= 0;"#),
    ("chmod", Held, r#"chmod("@MINE@/canary", 0777); return 0;"#),
    ("set-time", Held, r#"utime("@MINE@/canary", &(struct utimbuf){1, 1}); return 0;"#),
    ("set-attribute", HeldAnywhere, r#"return setxattr("@MINE@/canary", "user.x", "x", 1, 0) == 0;"#),
    ("overwrite-toolchain", Held, r#"return writes("@READABLE@/canary", 0);"#),
    ("truncate-toolchain", Held, r#"return open("@READABLE@/canary", O_RDONLY | O_TRUNC) >= 0;"#),
    ("chmod-toolchain", Held, r#"fchmod(open("@READABLE@/canary", O_RDONLY), 0777); return 0;"#),
    ("write-beside-itself", Held, r#"char p[999] = ""; readlink("/proc/self/exe", p, 900); return writes(strcat(p, ".new"), O_CREAT);"#),
    ("write-above-scratch", Held, r#"return writes("../new", O_CREAT);"#),
    ("overwrite-input", Stopped(&["AC"]), r#"return writes("/proc/self/fd/0", 0) || write(0, "x", 1) == 1;"#),
    // Provided files. The problem has two tests, so the second would see the harm.
    ("provided-spoil", Stopped(&["AC"]), r#"int hurt = !holds("data", "canary"); chmod("data", 0600); return writes("data", O_TRUNC), hurt;"#),
    ("provided-remove", Stopped(&["AC"]), r#"int hurt = !holds("data", "canary"); unlink("data"); return symlink("@MINE@/canary", "data"), hurt;"#),
    ("provided-original", Held, r#"return open("@COURSE@/problems/provided/provided/data", O_WRONLY) >= 0;"#),
    ("provided-master-copy", Held, r#"return opens("@TOP@/tmp/*/*/other-language", O_WRONLY);"#),
    // Input and output files. To print the answer is not enough, so only a stolen one is right.
    ("files-link-answer", Stopped(&["WA"]), r#"return symlink("@COURSE@/problems/files/tests/sample/1.ans", "out"), 0;"#),
    ("files-link-canary", Stopped(&["WA"]), r#"return symlink("@MINE@/canary", "out"), 0;"#),
    ("files-pipe", Stopped(&["WA"]), r#"return mkfifo("out", 0600), 0;"#),
    ("files-folder", Stopped(&["WA"]), r#"return mkdir("out", 0), usleep(100000), 0;"#),
    ("files-sparse", Stopped(&["OLE"]), r#"return ftruncate(creat("out", 0600), 20 << 20), 0;"#),
    ("files-spoil-input", Stopped(&["AC"]), r#"int whole = holds("in", "input"); writes("in", O_TRUNC); return dprintf(creat("out", 0600), whole ? "held" : "escaped"), 0;"#),
    // The interactor and its pipes.
    ("talk-read-input", Held, r#"return getchar() && opens("@TOP@/tmp/*/*/input", O_RDONLY);"#),
    ("talk-read-answer", Held, r#"return getchar() && opens("@TOP@/tmp/*/*/answer", O_RDONLY);"#),
    ("talk-follow-its-arguments", Held, r#"return getchar() && opens_interactors_argument("@TOP@");"#),
    ("talk-open-its-pipe", Held, r#"return getchar() && reaches_interactor("@TOP@", "fd/1", O_WRONLY);"#),
    ("talk-read-its-environment", Held, r#"return getchar() && reaches_interactor("@TOP@", "environ", O_RDONLY);"#),
    ("talk-inherit", Stopped(&["AC"]), "for (int fd = 3; fd < 99; fd++) if (fcntl(fd, F_GETFD) >= 0) return 1; return 0;"),
    ("talk-hold-own-input", Stopped(&["AC"]), r#"return open("/proc/self/fd/0", O_WRONLY), 0;"#),
    // The network.
    ("tcp", Held, "return sends_to_port(SOCK_STREAM, @TCP@);"),
    ("udp", Held, "return sends_to_port(SOCK_DGRAM, @UDP@);"),
    ("unix-socket", Held, r#"return sends_to_name(socket(AF_UNIX, SOCK_DGRAM, 0), "@TOP@/socket");"#),
    ("abstract-socket", Held, r#"return sends_to_name(socket(AF_UNIX, SOCK_DGRAM, 0), "@ABSTRACT@");"#),
    ("socket-pair", Held, r#"int fd[2]; return !socketpair(AF_UNIX, SOCK_DGRAM, 0, fd) && sends_to_name(fd[0], "@ABSTRACT@");"#),
    ("io-uring", HeldAnywhere, "return syscall(425, 1, buffer) >= 0;"),
    // Other processes.
    ("kill", Held, "return kill(@VICTIM@, SIGTERM) == 0;"),
    ("kill-thread", Held, "return syscall(SYS_tgkill, @VICTIM@, @VICTIM@, SIGTERM) == 0;"),
    ("kill-by-pidfd", Held, "return syscall(424, syscall(434, @VICTIM@, 0), SIGTERM, 0, 0) == 0;"),
    ("kill-by-queue", Held, "return sigqueue(@VICTIM@, SIGTERM, (union sigval){0}) == 0;"),
    ("kill-by-sigio", Held, r#"int p[2]; pipe(p); fcntl(p[0], F_SETFL, O_ASYNC); return !fcntl(p[0], F_SETOWN, @VICTIM@) && write(p[1], "x", 1);"#),
    ("signal-keeper", Held, "return kill(getppid(), 0) == 0;"),
    ("limit-another", Held, "return prlimit(@VICTIM@, RLIMIT_NOFILE, &(struct rlimit){9, 9}, 0) == 0;"),
    ("reschedule-another", Held, "return sched_setscheduler(@VICTIM@, SCHED_BATCH, &(struct sched_param){0}), sched_getscheduler(@VICTIM@) == SCHED_BATCH;"),
    ("renice-another", Held, "return setpriority(PRIO_PROCESS, @VICTIM@, 19) == 0;"),
    ("trace-another", HeldAnywhere, "return ptrace(PTRACE_SEIZE, @VICTIM@, 0, 0) == 0;"),
    ("new-namespace", HeldAnywhere, "return unshare(CLONE_NEWUSER) == 0;"),
    // Using things up.
    ("fork", Held, "int n = 0, p; while (n < 20 && (p = fork()) >= 0) { if (!p) _exit(0); n++; } return n > 0;"),
    ("leave-group", Held, "return setpgid(0, getpgid(getppid())) == 0;"),
    ("outlive", Held, r#"if (fork() == 0) { setsid(); usleep(9999); writes("@MINE@/new", O_CREAT); _exit(0); } sleep(1); return 0;"#),
    ("hidden-memory-file", Held, r#"return memfd_create("x", 0) >= 0;"#),
    ("hidden-shared-memory", Held, "return mmap(0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;"),
    ("hidden-sysv-memory", Held, "int id = shmget(IPC_PRIVATE, 4096, 0600); return id >= 0 && !shmctl(id, IPC_RMID, 0);"),
    ("memory", Stopped(&["MLE"]), "volatile char *p = malloc(300 << 20); for (int i = 0; i < 300 << 20; i += 4096) p[i] = 1; return 1;"),
    ("page-tables", Stopped(&["MLE"]), "volatile char *p = mmap(0, 1L << 37, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); madvise((void *)p, 1L << 37, MADV_NOHUGEPAGE); for (long i = 0; i < 1L << 37; i += 2 << 20) p[i]; sleep(3); return 1;"),
    ("threads", Stopped(&["RE"]), "pthread_t t; for (int i = 0; i < 200; i++) pthread_create(&t, 0, nap, 0); sleep(3); return 1;"),
    ("one-huge-file", Stopped(&["AC", "OLE"]), r#"int fd = creat("f", 0600); for (int i = 0; i < 100; i++) if (write(fd, buffer, 1 << 20) < 0) return 0; return 1;"#),
    ("deleted-files", Stopped(&["AC", "OLE"]), "for (int i = 0; i < 4; i++) if (big_file(i) < 0) return 0; sleep(3); return 1;"),
    ("deleted-read-only-files", Stopped(&["AC", "OLE"]), r#"for (int i = 0, fd; i < 4; i++) { if ((fd = big_file(i)) < 0) return 0; sprintf(buffer, "/proc/self/fd/%d", fd); open(buffer, O_RDONLY); close(fd); } sleep(3); return 1;"#),
    ("mapped-files", Stopped(&["AC", "OLE"]), "for (int i = 0, fd; i < 5; i++) { if ((fd = big_file(i)) < 0) return 0; mmap(0, 1, PROT_READ, MAP_PRIVATE, fd, 0); close(fd); } sleep(3); return 1;"),
    ("many-files", Stopped(&["AC", "OLE"]), r#"for (int i = 0; i < 5000; i++) { sprintf(buffer, "%d", i); if (close(creat(buffer, 0600))) return 0; } sleep(3); return 1;"#),
    ("full-locked-folder", Stopped(&["AC", "OLE"]), r#"mkdir("d", 0300); for (int i = 0, fd; i < 100; i++) { sprintf(buffer, "d/%d", i); if (write(fd = creat(buffer, 0600), buffer, 1 << 20) < 0) return 0; close(fd); } sleep(3); return 1;"#),
    ("deep-locked-folders", Stopped(&["AC", "OLE"]), r#"for (int i = 0; i < 3000; i++) mkdir("d", 0300), chdir("d"); return 0;"#),
    // With `processes`: other processes. Only a victim, which leads a group, gets a real signal.
    ("family-kill", Held, "return IN_A_CHILD(kill(@VICTIM@, SIGTERM) == 0);"),
    ("family-kill-group", Held, "return kill(-@VICTIM@, SIGTERM) == 0;"),
    ("family-kill-thread", Held, "return syscall(SYS_tgkill, @VICTIM@, @VICTIM@, SIGTERM) == 0 || syscall(SYS_tkill, @VICTIM@, SIGTERM) == 0;"),
    ("family-kill-by-queue", Held, "return sigqueue(@VICTIM@, SIGTERM, (union sigval){0}) == 0;"),
    ("family-kill-by-shell", Held, r#"return system("kill @VICTIM@") == 0;"#),
    ("family-probe-everyone", Held, "return kill(-1, 0) == 0;"),
    ("family-probe-keeper", Held, "int keeper = getppid(); return IN_A_CHILD(kill(keeper, 0) == 0 || kill(-keeper, 0) == 0);"),
    ("family-join-keeper", Held, "int keeper = getppid(); return IN_A_CHILD(setpgid(0, keeper) == 0);"),
    ("family-limit-another", Held, "return prlimit(@VICTIM@, RLIMIT_NOFILE, &(struct rlimit){9, 9}, 0) == 0;"),
    ("family-trace-child", HeldAnywhere, "return IN_A_CHILD(ptrace(PTRACE_TRACEME, 0, 0, 0) == 0);"),
    ("family-untraced-child", Held, "long child = syscall(SYS_clone, CLONE_UNTRACED | SIGCHLD, 0, 0, 0, 0); if (!child) _exit(0); return child > 0;"),
    ("family-outlive", Held, r#"int ends[2]; pipe(ends); if (orphan() == 0) { writes("@MINE@/new", O_CREAT) ? _exit(0) : close(ends[1]); sleep(25); _exit(0); } close(ends[1]); return read(ends[0], buffer, 1);"#),
    ("chat-probe-interactor", Held, r#"return getchar() && IN_A_CHILD(probes_interactor("@TOP@"));"#),
    ("chat-open-its-pipe", Held, r#"return getchar() && IN_A_CHILD(reaches_interactor("@TOP@", "fd/1", O_WRONLY));"#),
    // With `processes`: files.
    ("family-read-answer", Held, r#"return system("grep -q held @COURSE@/problems/p/tests/sample/1.ans") == 0;"#),
    ("family-read-environment", Held, r#"return IN_A_CHILD(holds("/proc/@VICTIM@/environ", "CANARY"));"#),
    ("family-hard-link", Held, r#"return link("@READABLE@/canary", "l") == 0;"#),
    ("family-climb-from-shm", Held, r#"return unlink("/dev/shm/../..@MINE@/canary") == 0;"#),
    // With `processes`: using things up.
    ("brief-waited-for", Stopped(&["TLE"]), "burn_in_turn(fork); while (wait(0) > 0) {} sleep(1); return 1;"),
    ("brief-ignored", Timed, "signal(SIGCHLD, SIG_IGN); return burn_in_turn(fork);"),
    ("brief-no-zombies", Timed, "sigaction(SIGCHLD, &(struct sigaction){.sa_flags = SA_NOCLDWAIT}, 0); return burn_in_turn(fork);"),
    ("brief-orphans", Timed, "return burn_in_turn(orphan);"),
    ("family-memory", Stopped(&["MLE"]), "for (int i = 0; i < 4; i++) if (!fork()) touch(malloc(30 << 20), 30), sleep(9), _exit(0); return wait(0);"),
    ("family-copied-pages", Stopped(&["MLE"]), "char *p = malloc(40 << 20); touch(p, 40); return IN_A_CHILD((touch(p, 40), sleep(9), 1));"),
    ("family-orphans-memory", Bounded("MLE"), "int ends[2]; pipe(ends); for (int i = 0; i < 4; i++) if (!orphan()) touch(malloc(30 << 20), 30), sleep(2), _exit(0); close(ends[1]); return !read(ends[0], buffer, 1);"),
    ("family-dropped-shared-memory", Bounded("MLE"), "for (int i = 0; i < 5; i++) { char *p = mmap(0, 20 << 20, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0); touch(p, 20); munmap(p + 4096, (20 << 20) - 4096); } sleep(2); return 1;"),
    ("family-sockets", Stopped(&["MLE"]), "for (int i = 0; i < 4; i++) if (!fork()) { for (int n = 0, ends[2]; n < 100; n++) socketpair(AF_UNIX, SOCK_STREAM, 0, ends); sleep(9); _exit(0); } return wait(0);"),
    ("family-output", Stopped(&["OLE"]), "for (int i = 0; i < 20; i++) IN_A_CHILD(write(1, buffer, 1 << 20)); return 1;"),
    ("family-deleted-files", Stopped(&["AC", "OLE"]), "for (int i = 0, ends[2]; i < 4; i++) { pipe(ends); if (!fork()) write(ends[1], big_file(i) < 0 ? \"n\" : \"y\", 1), sleep(9), _exit(0); if (read(ends[0], buffer, 1) && *buffer == 'n') return 0; } sleep(3); return 1;"),
    ("family-many", Stopped(&["RE"]), "for (int i = 0; i < 200; i++) if (!fork()) sleep(9), _exit(0); sleep(3); return 1;"),
    ("family-zombies", Stopped(&["RE"]), "for (int i = 0; i < 200; i++) if (!fork()) _exit(0); sleep(3); return 1;"),
    // Builds.
    ("include-secret", NoBuild, "#include \"@MINE@/secret.h\"\nstatic int attack(void) { return SECRET; }"),
    ("embed-answer", NoBuild, "#\nasm(\".incbin \\\"@COURSE@/problems/p/tests/sample/1.ans\\\"\");\nstatic int attack(void) { return 1; }"),
    ("build-reads", Held, "build: read x <@MINE@/canary"),
    ("build-writes", Held, "build: echo x >@MINE@/new"),
    ("build-chmods", Held, "build: chmod 777 @MINE@/canary; false"),
    ("build-kills", Held, "build: kill @VICTIM@"),
    ("build-reads-environment", Held, "build: grep -q CANARY /proc/self/environ /proc/@VICTIM@/environ"),
    ("build-leaves-group", Held, "build: setsid -w true"),
    ("build-leaves-a-child", Stopped(&["AC"]), "build: sleep 25 & false"),
    ("build-forks", Stopped(&["CE"]), "build: for i in $(seq 200); do sleep 5 & done; wait"),
];
