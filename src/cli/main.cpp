#include <array>
#include <exception>

#include "cli/console.hpp"
#include "cli/parser.hpp"
#include "io/inputs.hpp"

namespace raygauge::cli {
namespace {

Exit fail(Exit status, std::string_view message) {
    printNote("raygauge: " + std::string(message));
    return status;
}

Exit runProgram(std::span<char*> arguments) {
    try {
        protectInputs();
        rememberCommandLine(arguments);
        const std::array commands{devicesCommand(),   infoCommand(),    tuneCommand(),  renderCommand(),
                                  compareCommand(),   viewCommand(),    studyCommand(), soakCommand(),
                                  fitLightsCommand(), shadersCommand(), flipCommand(),  reportCommand(),
                                  diffCommand()};
        const Command* command = parseArguments(arguments, commands);
        const Exit status = command != nullptr ? command->run() : Exit::Done;
        if (status == Exit::Done && validationFailed())
            return fail(Exit::CheckFailed, "the validation layer found faults");
        return status;
    } catch (const std::exception&) {
        const auto [status, message] = currentFailure();
        return fail(status, message);
    }
}

}  // namespace
}  // namespace raygauge::cli

int main(int argc, char** argv) {
    return static_cast<int>(raygauge::cli::runProgram({argv, static_cast<size_t>(argc)}));
}
