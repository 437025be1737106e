// Listens to GoogleTest. A `main` of the teacher's takes the place of the one here.
#include "rookery-framework.h"

#include <algorithm>
#include <string>

#include "records.h"

namespace {

class Recorder : public testing::EmptyTestEventListener {
    static void begin(const testing::TestInfo &test) {
        std::string suite = test.test_suite_name(), own = test.name(), id = suite + "." + own;
        const char *values = test.value_param() ? test.value_param() : test.type_param();
        // A case is `Prefix/Suite.Test/0`, or for a type `Prefix/Suite/0.Test`.
        if (test.type_param()) suite.erase(suite.rfind('/'));
        std::string name = suite.substr(suite.rfind('/') + 1) + "." + own.substr(0, own.find('/'));
        rookery_begin(id.c_str(), name.c_str(), values ? values : "", test.line());
    }

    static std::string words(const testing::TestPartResult &part) {
        if (!part.file_name()) return part.message();
        return part.message() + ("\n" + std::string(part.file_name())) + ":" + std::to_string(part.line_number());
    }

    void OnTestProgramStart(const testing::UnitTest &all) override {
        rookery_say("loaded", "");
        for (int suite = 0; suite < all.total_test_suite_count() && !rookery_wanted(); suite++)
            for (int at = 0; at < all.GetTestSuite(suite)->total_test_count(); at++)
                if (const testing::TestInfo &test = *all.GetTestSuite(suite)->GetTestInfo(at); !test.should_run())
                    begin(test), rookery_say("skip", "");
    }

    void OnTestSuiteStart(const testing::TestSuite &) override { has_begun = false; }

    void OnTestStart(const testing::TestInfo &test) override {
        is_in_a_test = has_begun = true;
        begin(test);
    }

    void OnTestPartResult(const testing::TestPartResult &part) override {
        if (part.failed() && !is_in_a_test) rookery_say(has_begun ? "teardown" : "trouble", words(part).c_str());
    }

    void OnTestEnd(const testing::TestInfo &test) override {
        is_in_a_test = false;
        for (int at = 0; at < test.result()->total_part_count(); at++)
            // GoogleTest knows no place for an exception.
            if (const testing::TestPartResult &part = test.result()->GetTestPartResult(at); part.failed())
                return rookery_say(part.file_name() ? "fail" : "error", words(part).c_str());
        rookery_say(test.result()->Skipped() ? "skip" : "pass", "");
    }

    void OnTestProgramEnd(const testing::UnitTest &) override { rookery_say("done", ""); }

    bool is_in_a_test = false, has_begun = false;
};

// GoogleTest reads this as its own globals are made.
__attribute__((constructor(102))) void choose() {
    if (!rookery_wanted()) return;
    std::string filter = rookery_wanted();
    std::replace(filter.begin(), filter.end(), '\n', ':');
    setenv("GTEST_FILTER", filter.c_str(), 1);
}

const bool is_listening = [] {
    testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Recorder);
    return true;
}();

}  // namespace

#ifdef __linux__
// GoogleTest captures output in /tmp, which a run does not have. The new name must be as long.
extern "C" __attribute__((weak)) int mkstemp(char *name) {
    if (std::string(name).rfind("/tmp/", 0) == 0) std::copy_n("././/", 5, name);
    return mkostemp(name, 0);
}
#endif

__attribute__((weak)) int main(int count, char **words) {
    testing::InitGoogleTest(&count, words);
    return RUN_ALL_TESTS() * 0;
}
