/* Unity, as the course has it, with each test passing through the function below. */
#include <stdio.h>

#include "records.h"

static char said[2000];
static unsigned length;

static void hear(int letter) {
    if (length + 1 < sizeof said) said[length++] = (char)letter, said[length] = 0;
}

#define UNITY_OUTPUT_CHAR(letter) hear(letter)
#define UnityDefaultTestRun run_one
#include "unity.c"
#undef UnityDefaultTestRun

#if !defined UNITY_WEAK_ATTRIBUTE && !defined UNITY_WEAK_PRAGMA
__attribute__((weak)) void setUp(void) {}
__attribute__((weak)) void tearDown(void) {}
#endif

/* What follows `start` at the beginning of `text`, if it is there. */
static const char *after(const char *text, const char *start) {
    while (*start && *start == *text) start++, text++;
    return *start ? 0 : text;
}

static int is_wanted(const char *id) {
    const char *line = rookery_wanted(), *end;
    if (!line) return 1;
    for (; *line; line++) {
        if ((end = after(line, id)) && *end == '\n') return 1;
        while (*line != '\n') line++;
    }
    return 0;
}

void UnityDefaultTestRun(UnityTestFunction test, const char *name, const int line) {
    /* One function may be run several times. */
    static UnityTestFunction earlier[10000];
    static unsigned count;
    unsigned turn = 1;
    char id[300];
    if (!count) rookery_say("loaded", "");
    for (unsigned at = 0; at < count; at++) turn += earlier[at] == test;
    if (count < sizeof earlier / sizeof *earlier) earlier[count++] = test;
    snprintf(id, sizeof id, "%.280s#%u", name, turn);
    if (!is_wanted(id)) return;

    unsigned long failures = Unity.TestFailures, ignores = Unity.TestIgnores;
    rookery_begin(id, name, "", 0);
    said[length = 0] = 0;
    run_one(test, name, line);
    if (Unity.TestFailures == failures) {
        rookery_say(Unity.TestIgnores == ignores ? "pass" : "skip", "");
        return;
    }
    /* Unity says `FILE:LINE:TEST:FAIL: MESSAGE`, and the message is to come first. */
    static char message[sizeof said + 1];
    const char *rest = 0;
    char *at = said;
    while (*at && !(rest = after(at, ":FAIL:"))) at++;
    if (rest) *at = 0;
    snprintf(message, sizeof message, "%s%s", rest ? rest + (*rest == ' ') : "", said);
    rookery_say("fail", message);
}
