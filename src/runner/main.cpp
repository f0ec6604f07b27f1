// raygauge-runner draws and times for a `raygauge` on another machine, which starts it through ssh or adb.
#include <cstdio>
#include <cstdlib>

#include "runner/server.hpp"

int main(int argc, char** argv) {
    using namespace raygauge;
    const std::string_view argument = argc == 2 ? argv[1] : "";
    if (argument == "--version") return std::puts(std::string(wire::greeting()).c_str()) < 0 ? 2 : 0;
    if (argument.empty() || argument.starts_with('-')) {
        std::fputs("usage: raygauge-runner FOLDER | --version\n`raygauge --on TARGET` copies and starts it.\n", stderr);
        return 2;
    }
    const char* sysfs = std::getenv("RAYGAUGE_SYSFS");
    // Neither way out destroys the desk, since its threads run to the end.
    try {
        const std::unique_ptr<os::Stream> stream = os::takeStandardStreams();
        runner::Desk desk(*stream);
        try {
            runner::serve(desk, argument, sysfs != nullptr ? sysfs : "/sys");
            std::_Exit(0);
        } catch (const std::exception& error) {
            std::fprintf(stderr, "raygauge-runner: %s\n", error.what());
            std::_Exit(3);
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "raygauge-runner: cannot greet the desk: %s\n", error.what());
        return 3;
    }
}
