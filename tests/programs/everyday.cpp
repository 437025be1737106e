#include <cstdlib>
#include <fstream>
#include <thread>

static int depth(int left) {
    volatile int one = 1;
    return left ? depth(left - 1) + one : 0;
}

int main() {
    int n;
    std::ifstream("/dev/stdin") >> n;
    std::ofstream("temp.txt") << n;
    std::ifstream("temp.txt") >> n;
    std::thread([&] { n = depth(n); }).join();
    std::ofstream("/dev/stderr") << "debugging\n";
    std::ofstream("/dev/stdout") << depth(n) << "\n";
    system("pause");
}
