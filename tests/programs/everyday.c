#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static int n;

static int depth(int left) {
    volatile int one = 1;
    return left ? depth(left - 1) + one : 0;
}

static void *count(void *nothing) {
    n = depth(n);
    return nothing;
}

int main(void) {
    FILE *in = fopen("/dev/stdin", "r"), *temp = fopen("temp.txt", "w+");
    fscanf(in, "%d", &n);
    fprintf(temp, "%d", n);
    rewind(temp);
    fscanf(temp, "%d", &n);
    pthread_t thread;
    pthread_create(&thread, 0, count, 0);
    pthread_join(thread, 0);
    fputs("debugging\n", stderr);
    printf("%d\n", depth(n));
    system("pause");
    return 0;
}
