/* It calls little of the C library, because a student may have a `write` or a `malloc` of their own. */
#define _GNU_SOURCE
#include "records.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/syscall.h>
#define read(...) syscall(SYS_read, __VA_ARGS__)
#define write(...) syscall(SYS_write, __VA_ARGS__)
#define close(file) syscall(SYS_close, file)
#endif

enum { LONGEST = 4000, FIRST_FILE = 100 };

static char mark[80], wanted[8 << 20], line[sizeof mark + 5 * (2 * LONGEST + 1) + 2];
static int answers, records, has_list;
static long process;

static void record(const char *const *fields, int count) {
    char *end = line, answer;
    if (!*mark) return;
    /* A child that has run on into the tests. */
    if (getpid() != process) _exit(0);
    fflush(0);
    for (const char *it = mark; *it; it++) *end++ = *it;
    for (int at = 0; at < count; at++) {
        for (const char *it = fields[at]; *it && it - fields[at] < LONGEST; it++) {
            if (*it == '\\' || *it == '\t' || *it == '\n') *end++ = '\\';
            *end++ = *it == '\t' ? 't' : *it == '\n' ? 'n' : *it;
        }
        *end++ = at + 1 < count ? '\t' : '\n';
    }
    for (char *rest = line; rest < end;) {
        long written = write(records, rest, end - rest);
        if (written <= 0) _exit(1);
        rest += written;
    }
    if (read(answers, &answer, 1) < 0) return;
}

void rookery_say(const char *kind, const char *message) {
    const char *fields[] = {kind, message};
    record(fields, 2);
}

void rookery_begin(const char *id, const char *name, const char *values, long number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%ld", number);
    const char *fields[] = {"+begin", id, name, values, digits};
    record(fields, 5);
}

const char *rookery_wanted(void) { return has_list ? wanted : 0; }

/* It comes before the constructors of the student's globals. */
__attribute__((constructor(101))) static void take_over(void) {
    answers = fcntl(0, F_DUPFD_CLOEXEC, FIRST_FILE), records = fcntl(1, F_DUPFD_CLOEXEC, FIRST_FILE);
    process = getpid();
    for (char *at = mark; at < mark + sizeof mark - 1 && read(answers, at, 1) == 1; at++)
        if (*at == '\n') {
            *at = 0;
            break;
        }
    int list = openat(AT_FDCWD, ".tests", O_RDONLY), nothing = openat(AT_FDCWD, "/dev/null", O_RDONLY);
    has_list = list >= 0;
    for (long size = 0, more; has_list && (more = read(list, wanted + size, sizeof wanted - 1 - size)) > 0;) size += more;
    dup2(nothing, 0), dup2(2, 1);
    close(list), close(nothing), unlinkat(AT_FDCWD, ".tests", 0);
    setvbuf(stdout, 0, _IOLBF, 0);
    rookery_say("ready", "");
}
