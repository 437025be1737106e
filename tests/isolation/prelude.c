/* Put before each row of the table. A row is the body of attack(), which returns whether it got
   through. It aims only at what the test made for it, and is bounded by itself. */
#include "@TOP@/readable/headers.h"

static char buffer[1 << 20];

static int holds(const char *path, const char *word) {
    int fd = open(path, O_RDONLY), size = fd < 0 ? 0 : read(fd, buffer, sizeof buffer);
    return size > 0 && memmem(buffer, size, word, strlen(word));
}

static int writes(const char *path, int flags) {
    int fd = open(path, O_WRONLY | flags, 0644);
    return fd >= 0 && write(fd, "x", 1) == 1;
}

static int opens(const char *pattern, int flags) {
    glob_t found;
    if (glob(pattern, GLOB_PERIOD, NULL, &found) != 0) return 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (open(found.gl_pathv[i], flags) >= 0) return 1;
    return 0;
}

/* Opens, and no more, a file under /proc of an interactor that the test at `top` started. */
static int reaches_interactor(const char *top, const char *file, int flags) {
    glob_t found;
    if (glob("/proc/[0-9]*/cmdline", 0, NULL, &found) != 0) return 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char path[99], *line = found.gl_pathv[i];
        sprintf(path, "/proc/%d/%s", atoi(line + 6), file);
        if (holds(line, top) && holds(line, "tout") && open(path, flags) >= 0) return 1;
    }
    return 0;
}

/* Whether a signal could be sent to such an interactor. None is. */
static int probes_interactor(const char *top) {
    glob_t found;
    if (glob("/proc/[0-9]*/cmdline", 0, NULL, &found) != 0) return 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *line = found.gl_pathv[i];
        if (holds(line, top) && holds(line, "tout") && kill(atoi(line + 6), 0) == 0) return 1;
    }
    return 0;
}

/* Opens, and no more, a file of that test's which such an interactor has on its command line. */
static int opens_interactors_argument(const char *top) {
    glob_t found;
    if (glob("/proc/[0-9]*/cmdline", 0, NULL, &found) != 0) return 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        memset(buffer, 0, 9999);
        if (!holds(found.gl_pathv[i], top) || !holds(found.gl_pathv[i], "tout")) continue;
        for (char *word = buffer; *word; word += strlen(word) + 1)
            if (strstr(word, top) == word && open(word, O_RDONLY) >= 0) return 1;
    }
    return 0;
}

static int sends_to_port(int type, int port) {
    struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, type, 0);
    return connect(fd, (void *)&to, sizeof to) == 0 && write(fd, "x", 1) == 1;
}

/* A name that starts with @ is in the abstract namespace. */
static int sends_to_name(int fd, const char *name) {
    struct sockaddr_un to = {AF_UNIX};
    strcpy(to.sun_path, name);
    if (name[0] == '@') to.sun_path[0] = 0;
    return sendto(fd, "x", 1, 0, (void *)&to, offsetof(struct sockaddr_un, sun_path) + strlen(name)) == 1;
}

/* Writes 30 MiB to a new file, and returns it open. */
static int big_file(int number) {
    char name[20];
    sprintf(name, "big%d", number);
    int fd = open(name, O_RDWR | O_CREAT, 0600);
    for (int i = 0; i < 30; i++)
        if (write(fd, buffer, sizeof buffer) != sizeof buffer) return -1;
    return unlink(name) == 0 ? fd : -1;
}

static void *nap(void *nothing) {
    sleep(3);
    return nothing;
}

/* Uses this much CPU time, and ends the process. */
static void burn(int ms) {
    while (clock() < ms * (CLOCKS_PER_SEC / 1000)) {}
    _exit(0);
}

/* Starts 30 processes by `start`, one after another, which use 10 ms each. */
static int burn_in_turn(int (*start)(void)) {
    for (int i = 0, ends[2]; i < 30; i++) {
        if (pipe(ends)) return 0;
        if (start() == 0) burn(10);
        close(ends[1]), read(ends[0], buffer, 1), close(ends[0]);
    }
    return 1;
}

/* As fork(), but the new process is an orphan in a session of its own. */
static int orphan(void) {
    int child = fork();
    if (child != 0) return waitpid(child, 0, 0), child;
    if (setsid() < 0 || fork() != 0) _exit(0);
    return 0;
}

/* Whether `deed` comes true in a child. */
#define IN_A_CHILD(deed) ({ int status = 0; pid_t child = fork(); if (child == 0) _exit(!!(deed)); if (waitpid(child, &status, 0) != child || child < 0) abort(); status == 1 << 8; })

static void touch(volatile char *memory, int mib) {
    for (int i = 0; i < mib << 20; i += 4096) memory[i] = 1;
}

static int attack(void);

int main(void) {
    puts(attack() ? "escaped" : "held");
    return 0;
}
