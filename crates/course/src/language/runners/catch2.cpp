// Listens to Catch2, in version 2 or 3.
#define CATCH_CONFIG_RUNNER
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include "rookery-framework.h"
#if __has_include("catch_amalgamated.cpp")
#define CATCH_AMALGAMATED_CUSTOM_MAIN
#include "catch_amalgamated.cpp"
#endif

#include <csignal>
#include <sstream>
#include <string>

#include "records.h"

#if CATCH_VERSION_MAJOR >= 3
#include <cstdlib>
#if __has_include(<catch2/reporters/catch_reporter_event_listener.hpp>) && !defined CATCH_AMALGAMATED_HPP_INCLUDED
#include <catch2/interfaces/catch_interfaces_all.hpp>
#include <catch2/internal/catch_test_case_registry_impl.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#endif
using Listener = Catch::EventListenerBase;
using Heard = void;
static const Catch::TestCaseInfo &info(const Catch::TestCaseHandle &test) { return test.getTestCaseInfo(); }
static bool is_skipped(const Catch::Counts &tests) { return !tests.passed && !tests.failed; }
#else
using Listener = Catch::TestEventListenerBase;
using Heard = bool;
static const Catch::TestCaseInfo &info(const Catch::TestCase &test) { return test; }
static bool is_skipped(const Catch::Counts &tests) { return tests.failedButOk; }
#endif

static void begin(const Catch::TestCaseInfo &test) {
    rookery_begin(test.name.c_str(), test.name.c_str(), "", test.lineInfo.line);
}

namespace {

class Recorder : public Listener {
    const char *kind = "fail";
    std::string said;

public:
    using Listener::Listener;

    void testCaseStarting(const Catch::TestCaseInfo &test) override {
        kind = "fail", said = "";
        begin(test);
    }

    Heard assertionEnded(const Catch::AssertionStats &stats) override {
        const Catch::AssertionResult &result = stats.assertionResult;
        // Version 3 catches a crash, reports it, and only then lets the process die of it.
        if (result.getResultType() == Catch::ResultWas::FatalErrorCondition) {
            std::string signal(result.getMessage());
            sigset_t all;
            sigfillset(&all), sigprocmask(SIG_UNBLOCK, &all, nullptr);
            std::raise(signal.find("SIGSEGV") == 0 ? SIGSEGV : signal.find("SIGFPE") == 0 ? SIGFPE : SIGABRT);
        }
        if (result.isOk() || !said.empty()) return Heard(true);
        std::ostringstream text;
        if (result.getResultType() == Catch::ResultWas::ThrewException) {
            kind = "error";
            text << result.getMessage();
        } else {
            text << result.getExpressionInMacro();
            if (result.hasExpandedExpression()) text << "\nwith expansion: " << result.getExpandedExpression();
            for (const Catch::MessageInfo &note : stats.infoMessages) text << '\n' << note.message;
        }
        text << '\n' << result.getSourceInfo().file << ':' << result.getSourceInfo().line;
        said = text.str();
        return Heard(true);
    }

    void testCaseEnded(const Catch::TestCaseStats &stats) override {
        const Catch::Counts &tests = stats.totals.testCases;
        rookery_say(tests.failed ? kind : is_skipped(tests) ? "skip" : "pass", tests.failed ? said.c_str() : "");
    }
};

}  // namespace

CATCH_REGISTER_LISTENER(Recorder)

int main() {
    Catch::Session session;
    rookery_say("loaded", "");
    std::string names;
    if (const char *wanted = rookery_wanted()) {
        std::istringstream lines(wanted);
        for (std::string name; std::getline(lines, name);) {
            names += names.empty() ? "\"" : ",\"";
            for (char letter : name) names += letter == '"' || letter == ',' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
            names += '"';
        }
    } else {
        for (const auto &test : Catch::getRegistryHub().getTestCaseRegistry().getAllTestsSorted(session.config()))
            if (info(test).isHidden()) begin(info(test)), rookery_say("skip", "");
    }
    const char *words[] = {"tests", "--out", "/dev/null", "--order", "decl", "--rng-seed", "1", names.c_str()};
    session.run(names.empty() ? 7 : 8, words);
    rookery_say("done", "");
}
