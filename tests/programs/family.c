/* What a course on operating systems asks for. The input names one deed, which must work. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MUST(holds) ((holds) ? 0 : (printf("line %d: %s\n", __LINE__, strerror(errno)), exit(0), 0))
#define DEED(name) if (!strcmp(deed, name))

static int status_of(int child, int options) {
    int status;
    MUST(waitpid(child, &status, options) == child);
    return status;
}

static int sleeper(void) {
    int child = fork();
    if (child == 0) sleep(25), _exit(0);
    MUST(child > 0);
    return child;
}

static int prints(const char *command, const char *expected) {
    char got[99] = "";
    FILE *output = popen(command, "r");
    return output && fread(got, 1, 98, output) && pclose(output) == 0 && !strcmp(got, expected);
}

static void *run_a_shell(void *nothing) {
    MUST(system("exit 3") == 3 << 8);
    return nothing;
}

static volatile int sender;
static void note_sender(int signal, siginfo_t *about, void *context) { sender = about->si_pid; }

int main(void) {
    char deed[99];
    int child, ends[2];
    MUST(scanf("%98s", deed) == 1);
    DEED("start") {
        if ((child = vfork()) == 0) execlp("true", "true", NULL), _exit(1);
        MUST(status_of(child, 0) == 0);
        MUST(!posix_spawnp(&child, "false", 0, 0, (char *[]){"false", 0}, environ));
        MUST(status_of(child, 0) == 1 << 8);
        pthread_t thread;
        MUST(!pthread_create(&thread, 0, run_a_shell, 0) && !pthread_join(thread, 0));
    } else DEED("tools") {
        MUST(prints("echo b >y; echo a >x; ls; cat y x | sort; rm x y; ls", "x\ny\na\nb\n"));
        MUST(prints("mkfifo f; echo a >f & cat f; wait; yes | head -1", "a\ny\n"));
        MUST(prints("sleep 25 & kill $!; wait $!; echo $?", "143\n"));
        MUST(prints("cat /proc/self/comm /proc/$$/comm; true", "cat\nsh\n"));
    } else DEED("signals") {
        MUST(kill(child = sleeper(), SIGTERM) == 0 && status_of(child, 0) == SIGTERM);
        MUST(kill(child, 0) < 0 && errno == ESRCH);
        if ((child = fork()) == 0) abort();
        MUST(waitid(P_PID, child, &(siginfo_t){0}, WEXITED | WNOWAIT) == 0 && kill(child, SIGKILL) == 0);
        MUST(WTERMSIG(status_of(child, 0)) == SIGABRT);
        sigaction(SIGUSR1, &(struct sigaction){.sa_sigaction = note_sender, .sa_flags = SA_SIGINFO | SA_RESTART}, 0);
        if ((child = fork()) == 0) _exit(kill(getppid(), SIGUSR1));
        MUST(status_of(child, 0) == 0 && sender == child);
    } else DEED("jobs") {
        int first = sleeper(), second = sleeper();
        MUST(!setpgid(0, 0) && !setpgid(first, first) && !setpgid(second, first));
        MUST(!kill(-first, SIGTSTP) && WIFSTOPPED(status_of(second, WUNTRACED)));
        MUST(!kill(-first, SIGCONT) && WIFCONTINUED(status_of(second, WCONTINUED)));
        MUST(!kill(-first, SIGINT) && status_of(first, 0) == SIGINT && status_of(second, 0) == SIGINT);
    } else DEED("write") {
        /* A child ends while the pipe is full. */
        static char bytes[1 << 20];
        int quitter = sleeper();
        MUST(!pipe(ends));
        if (fork() == 0) {
            close(ends[1]), read(ends[0], bytes, 1), kill(quitter, SIGKILL), usleep(100000);
            while (read(ends[0], bytes, sizeof bytes) > 0) {}
            _exit(0);
        }
        sigset_t blocked;
        MUST(write(ends[1], bytes, sizeof bytes) == sizeof bytes);
        MUST(!sigprocmask(SIG_BLOCK, 0, &blocked) && !sigismember(&blocked, SIGCHLD));
    } else DEED("many") {
        for (int i = 0; i < 300; i++) {
            if ((child = fork()) == 0) _exit(0);
            MUST(status_of(child, 0) == 0);
        }
    } else DEED("pages") {
        /* Twice this is over the limit. */
        volatile char *memory = malloc(40 << 20);
        for (int i = 0; i < 40 << 20; i += 4096) memory[i] = 1;
        for (int i = 0; i < 12; i++)
            if (fork() == 0) usleep(100000), _exit(0);
        while (wait(0) > 0) {}
        if ((child = vfork()) == 0) usleep(100000), _exit(0);
        MUST(status_of(child, 0) == 0);
    } else DEED("share") {
        int *counts[5];
        for (int i = 0; i < 5; i++) counts[i] = mmap(0, 4, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        sem_t *done = sem_open("/done", O_CREAT | O_EXCL, 0600, 0);
        MUST(counts[4] != MAP_FAILED && done != SEM_FAILED && !sem_close(done));
        if (fork() == 0) chdir("/"), usleep(30000), ++*counts[4], _exit(sem_post(sem_open("/done", 0)));
        MUST(!sem_wait(sem_open("/done", 0)) && *counts[4] == 1 && !sem_unlink("/done"));
        MUST(sem_open("/done", 0) == SEM_FAILED && errno == ENOENT);
    } else DEED("daemon") {
        MUST(!pipe(ends));
        if (fork() == 0) setsid(), sleeper(), _exit(write(ends[1], "x", 1));
        MUST(read(ends[0], deed, 1) == 1);
    } else MUST(!"a known deed");
    puts("done");
}
