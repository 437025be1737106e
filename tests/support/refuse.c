/* refuse CALL... -- COMMAND...: runs COMMAND on what looks like a kernel that forbids the system
   calls with these numbers, as a container does. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int count, char **words) {
    struct sock_filter code[20] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0)};
    int size = 1;
    for (words++; strcmp(*words, "--"); words++) {
        int call = strcmp(*words, "unshare") ? atoi(*words) : SYS_unshare;
        code[size++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 1);
        code[size++] = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EPERM);
    }
    code[size++] = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW);
    struct sock_fprog filter = {size, code};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, 2, &filter)) return 99;
    return execv(words[1], words + 1);
}
