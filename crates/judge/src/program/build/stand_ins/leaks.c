/* Linked into a program for `memory_check`. It copies AddressSanitizer's report to a file, where no
 * redirection can lose it, and looks for leaks at the end, since LeakSanitizer would need ptrace.
 *
 * It notes each block that is allocated, and then marks those that some pointer still reaches. It
 * calls little of the C library, because a student may have a `write` or a `qsort` of their own. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

typedef unsigned long word;
typedef struct {
    word start;
    word size : 62, mark : 2;
} Block;
enum { LOST, REACHED, HELD_BY_LOST };
enum { FRAMES = 30, MAPPINGS = 1024, MOST_KEPT = 16 << 10 };

int __sanitizer_install_malloc_and_free_hooks(void (*)(void *, size_t), void (*)(void *));
void __asan_set_error_report_callback(void (*)(const char *));
size_t __asan_get_alloc_stack(void *, void **, size_t, int *);
void __sanitizer_symbolize_pc(void *, const char *, char *, size_t);
__attribute__((weak)) char *__interceptor_strtok(char *, const char *);

static char report[4200];
static long first_process;
static int is_noting;
static char lock;
/* An open hash table while the program runs, and a sorted list afterwards. */
static Block *blocks;
static word room, count;
static Block **pending;
static word pending_count;
static struct { word start, size; } mappings[MAPPINGS];
static word mapping_count;
static word first_break, stack_top, exit_frame, arguments, arguments_end, loader, loader_end;

static int starts_with(const char *text, const char *start) {
    while (*start && *start == *text) start++, text++;
    return !*start;
}

static void say(const char *text) {
    int flags = O_WRONLY | O_CREAT | O_APPEND, saved = errno;
    long file = syscall(SYS_openat, AT_FDCWD, report, flags, 0600), length = 0;
    if (file < 0 && errno == EMFILE && syscall(SYS_close, 3) == 0)
        file = syscall(SYS_openat, AT_FDCWD, report, flags, 0600);
    while (text[length] && length < MOST_KEPT) length++;
    syscall(SYS_write, file < 0 ? 2 : file, text, length);
    syscall(SYS_close, file);
    errno = saved;
}

static void *reserve(word bytes) {
    long flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    long at = syscall(SYS_mmap, 0L, bytes, (long)(PROT_READ | PROT_WRITE), flags, -1L, 0L);
    if (at == -1) syscall(SYS_kill, syscall(SYS_getpid), 9);
    return (void *)at;
}

static word home_of(word start) { return (start * 0x9E3779B97F4A7C15ul >> 24) & (room - 1); }

static word slot_of(word start) {
    word at = home_of(start);
    while (blocks[at].start && blocks[at].start != start) at = (at + 1) & (room - 1);
    return at;
}

static int enter(void) {
    while (__atomic_test_and_set(&lock, __ATOMIC_ACQUIRE)) syscall(SYS_sched_yield);
    return is_noting;
}

static void leave(void) { __atomic_clear(&lock, __ATOMIC_RELEASE); }

static void on_allocation(void *start, size_t size) {
    if (enter() && start) {
        if (++count * 4 > room * 3) {
            Block *old = blocks;
            word old_room = room;
            blocks = reserve((room *= 2) * sizeof(Block));
            for (word at = 0; at < old_room; at++)
                if (old[at].start) blocks[slot_of(old[at].start)] = old[at];
            syscall(SYS_munmap, old, old_room * sizeof(Block));
        }
        blocks[slot_of((word)start)] = (Block){(word)start, size, LOST};
    }
    leave();
}

static void on_release(void *start) {
    word gap;
    if (enter() && blocks[gap = slot_of((word)start)].start) {
        for (word at = (gap + 1) & (room - 1); blocks[at].start; at = (at + 1) & (room - 1))
            if (((at - home_of(blocks[at].start)) & (room - 1)) >= ((at - gap) & (room - 1))) {
                blocks[gap] = blocks[at];
                gap = at;
            }
        blocks[gap].start = 0;
        count--;
    }
    leave();
}

/* A child holds copies of its parent's blocks, which are not its to free. */
static void in_child(void) {
    is_noting = 0;
    leave();
}

static void begin(int argc, char **argv, char **env) {
    (void)argc;
    for (; *env; env++)
        if (starts_with(*env, "HOME=")) snprintf(report, sizeof report, "%s/.memory-check", *env + 5);
    arguments = (word)argv, arguments_end = stack_top = (word)env;
    first_process = syscall(SYS_getpid);
    first_break = syscall(SYS_brk, 0L);
    blocks = reserve((room = 1024) * sizeof(Block));
    is_noting = 1;
    __asan_set_error_report_callback(say);
    pthread_atfork(0, 0, in_child);
    if (__sanitizer_install_malloc_and_free_hooks(on_allocation, on_release))
        say("memory check: begun\n");
}
__attribute__((used, section(".preinit_array"))) static void (*const first)(int, char **, char **) = begin;

static void sift(word at, word end) {
    for (word child; (child = 2 * at + 1) < end; at = child) {
        child += child + 1 < end && blocks[child + 1].start > blocks[child].start;
        if (blocks[at].start >= blocks[child].start) return;
        Block own = blocks[at];
        blocks[at] = blocks[child], blocks[child] = own;
    }
}

static void sort(void) {
    count = 0;
    for (word at = 0; at < room; at++)
        if (blocks[at].start) blocks[count++] = blocks[at];
    for (word at = count / 2; at-- > 0;) sift(at, count);
    for (word end = count; end-- > 1;) {
        Block last = blocks[end];
        blocks[end] = blocks[0], blocks[0] = last;
        sift(0, end);
    }
}

/* A pointer to just past its end holds a block too, as that of an empty one or an array's does. */
static Block *holder_of(word address) {
    if (address < blocks[0].start) return 0;
    word low = 0, high = count;
    while (high - low > 1) {
        word middle = (low + high) / 2;
        if (blocks[middle].start <= address) low = middle;
        else high = middle;
    }
    return address - blocks[low].start <= blocks[low].size ? &blocks[low] : 0;
}

static void mark(Block *block, int as) {
    if (!block || block->mark != LOST) return;
    block->mark = as;
    if (as == REACHED) pending[pending_count++] = block;
}

/* A packed structure may hold a pointer at any byte, so there is a second look with a `step` of 1. */
static word step;

static void scan(word start, word end, int as) {
    typedef word __attribute__((aligned(1), may_alias)) loose_word;
    for (word at = (start + step - 1) & -step; at + sizeof(word) <= end; at += step)
        mark(holder_of(*(loose_word *)at), as);
}

/* For memory of which some may be gone, or was never touched. */
static void scan_pages(word start, word end) {
    word page = getauxval(AT_PAGESZ);
    for (word at = start & -page; at < end; at += page) {
        unsigned char state = 0;
        if (syscall(SYS_mincore, at, page, &state) == 0 && (state & 1))
            scan(at < start ? start : at, at + page < end ? at + page : end, REACHED);
    }
}

static int scan_library(struct dl_phdr_info *library, size_t size, void *unused) {
    (void)size, (void)unused;
    for (const char *name = library->dlpi_name; *name; name++)
        if (starts_with(name, "/libasan") || starts_with(name, "/libclang_rt")) return 0;
    for (int at = 0; at < library->dlpi_phnum; at++) {
        const ElfW(Phdr) *part = &library->dlpi_phdr[at];
        word start = library->dlpi_addr + part->p_vaddr, own = (word)library->dlpi_tls_data;
        if (part->p_type == PT_TLS && own) scan(own, own + part->p_memsz, REACHED);
        if (part->p_type != PT_LOAD) continue;
        if (part->p_flags & PF_W) scan(start, start + part->p_memsz, REACHED);
        if (library->dlpi_addr == getauxval(AT_BASE) && (part->p_flags & PF_X))
            loader = start, loader_end = start + part->p_memsz;
    }
    return 0;
}

static void follow(void) {
    while (pending_count) {
        Block *block = pending[--pending_count];
        scan(block->start, block->start + block->size, REACHED);
    }
}

/* Says whether any block is left that nothing reaches. */
static int find_lost(word frame) {
    for (word at = 0; at < count; at++) blocks[at].mark = LOST;
    dl_iterate_phdr(scan_library, 0);
    /* A coroutine's stack is far from the first one. */
    if (stack_top) scan_pages(frame, stack_top - frame < 1ul << 31 ? stack_top : frame + (64 << 10));
    scan(arguments, arguments_end, REACHED);
    scan_pages((word)pthread_self(), (word)pthread_self() + 2400);
    scan_pages(first_break, syscall(SYS_brk, 0L));
    for (word at = 0; at < mapping_count && at < MAPPINGS; at++)
        scan_pages(mappings[at].start, mappings[at].start + mappings[at].size);
    follow();
    int is_any_lost = 0;
    for (word at = 0; at < count; at++) {
        void *frames[2] = {0, 0};
        int thread;
        if (blocks[at].mark != LOST) continue;
        /* The loader keeps the variables of threads that have ended, for those to come. */
        __asan_get_alloc_stack((void *)blocks[at].start, frames, 2, &thread);
        if ((word)frames[1] - loader < loader_end - loader) mark(&blocks[at], REACHED), follow();
    }
    for (word at = 0; at < count; at++) is_any_lost |= blocks[at].mark == LOST;
    return is_any_lost;
}

/* A thread that has been joined takes a moment more to go. */
static int is_alone(void) {
    struct stat tasks;
    struct timespec moment = {0, 2000000};
    for (int tries = 0; tries < 250; tries++) {
        if (syscall(SYS_newfstatat, AT_FDCWD, "/proc/self/task", &tasks, 0) || tasks.st_nlink <= 3)
            return 1;
        syscall(SYS_nanosleep, &moment, 0L);
    }
    return 0;
}

/* It names a block that no other lost one holds, if there is one: the head of a list, not its tail. */
static void report_lost(void) {
    static char line[4300], place[4200];
    word bytes = 0, lost = 0;
    Block *named = 0;
    step = sizeof(word);
    for (Block *it = blocks; it < blocks + count; it++) {
        if (it->mark == REACHED) continue;
        bytes += it->size, lost++;
        scan(it->start, it->start + it->size, HELD_BY_LOST);
    }
    for (Block *it = blocks; it < blocks + count; it++)
        if (it->mark != REACHED && (!named || (named->mark != LOST && it->mark == LOST))) named = it;
    snprintf(line, sizeof line, "memory check: lost %lu bytes in %lu blocks\n", bytes, lost);
    say(line);
    void *frames[FRAMES];
    int thread;
    size_t depth = __asan_get_alloc_stack((void *)named->start, frames, FRAMES, &thread);
    for (size_t at = 0; at < depth; at++) {
        __sanitizer_symbolize_pc(frames[at], "%s:%l", place, sizeof place);
        /* A call that was inlined has several places, and an empty one ends them. */
        for (char *own = place; own < place + sizeof place - 1 && *own; own++) {
            snprintf(line, sizeof line, "    #%zu %s\n", at, own);
            say(line);
            while (*own) own++;
        }
    }
}

__attribute__((destructor(101))) static void finish(void) {
    if (syscall(SYS_getpid) != first_process || !is_noting) return;
    /* The stacks of other threads cannot be read, so what they hold would look lost. */
    if (!is_alone()) return;
    is_noting = 0;
    /* `strtok` remembers a place in the last string that it was given. */
    static char nothing[1];
    if (__interceptor_strtok) __interceptor_strtok(nothing, "");
    sort();
    if (!count) return;
    pending = reserve(count * sizeof *pending);
    __builtin_unwind_init();
    volatile word here = 0;
    word frame = exit_frame ? exit_frame : (word)&here;
    step = sizeof(word);
    if (!find_lost(frame)) return;
    step = 1;
    if (find_lost(frame)) report_lost();
}

/* Once `main` has returned, its variables hold nothing. At a call of `exit` they still do. */
int __real_main(int, char **, char **);
int __wrap_main(int argc, char **argv, char **env) {
    stack_top = (word)__builtin_frame_address(0);
    int status = __real_main(argc, argv, env);
    stack_top = 0;
    return status;
}

#define ENDING(name, runs_destructors)              \
    void __real_##name(int);                        \
    void __wrap_##name(int status) {                \
        __builtin_unwind_init();                    \
        volatile word here = 0;                     \
        if (syscall(SYS_getpid) == first_process)   \
            exit_frame = (word)&here;               \
        if (!runs_destructors) finish();            \
        __real_##name(status);                      \
    }
ENDING(exit, 1)
ENDING(_exit, 0)
ENDING(_Exit, 0)
ENDING(quick_exit, 0)

void *__real_mmap(void *, size_t, int, int, int, off_t);
void *__wrap_mmap(void *wanted, size_t size, int access, int flags, int file, off_t offset) {
    void *start = __real_mmap(wanted, size, access, flags, file, offset);
    if (start != MAP_FAILED && (access & PROT_WRITE) && (flags & MAP_ANONYMOUS)) {
        word at = __atomic_fetch_add(&mapping_count, 1, __ATOMIC_RELAXED) % MAPPINGS;
        mappings[at].start = (word)start, mappings[at].size = size;
    }
    return start;
}
