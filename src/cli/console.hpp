#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "raygauge/bench.hpp"

// The program's dealings with its user: results on standard output, all else on standard error, and Ctrl-C.
// Whatever is printed has its control characters escaped.
namespace raygauge::cli {

/// While it lives, what its thread prints belongs to one target.
struct TargetConsole {
    TargetConsole(std::string name, std::function<std::optional<std::string>()> whyLost);
    TargetConsole(const TargetConsole&) = delete;
    TargetConsole& operator=(const TargetConsole&) = delete;
    ~TargetConsole();

    std::string label;    ///< Starts each note. With one, results are held back, so that those of two never mix.
    std::string results;  ///< Those held back.
    std::function<std::optional<std::string>()> loss;
};

struct Failure {
    Exit status = Exit::BadInput;
    std::string message;
};

/// What the exception that is being handled means to the user.
[[nodiscard]] Failure currentFailure();

void printResult(std::string_view lines);
void printNote(std::string_view line);
/// A note of several lines, and so not for text from a file, whose line breaks could forge a message.
void printLines(std::string_view lines);
void printWarning(std::string_view warning);
/// On a terminal each line replaces the last.
void printProgress(std::string_view line);

/// For DeviceOptions::warn. Any such message fails the run.
void printValidationMessage(std::string_view message);
[[nodiscard]] bool validationFailed();

/// From now on Ctrl-C and SIGTERM only ask to stop. A second one ends the program.
void catchInterrupts();
/// Also once this thread's target is lost.
[[nodiscard]] bool interrupted();
[[nodiscard]] Exit doneOrInterrupted();
/// Says that the interruption came before any result.
[[nodiscard]] Exit stoppedWithNothing();

/// The same bench, talking to the console and heeding Ctrl-C.
[[nodiscard]] Bench consoleBench(Bench bench);

/// Quoted for a POSIX shell, if need be.
[[nodiscard]] std::string shellWord(std::string_view word);
void rememberCommandLine(std::span<char*> arguments);
/// Quoted for a POSIX shell.
[[nodiscard]] const std::string& commandLine();
/// Notes in a run the command, and why it ended early if its target was lost.
void signRun(Run& run);

}  // namespace raygauge::cli
