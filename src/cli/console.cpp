#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <csignal>
#include <cstdio>
#include <ctime>

#include "base/printable.hpp"

namespace raygauge::cli {
namespace {

std::atomic<int64_t> interruptedAtMs = 0;
std::atomic<bool> anyValidationMessage = false;
std::string typedCommand;
thread_local TargetConsole* threadConsole = nullptr;

bool isLabelled() {
    return threadConsole != nullptr && !threadConsole->label.empty();
}

std::string labelled(std::string_view line) {
    return printable(isLabelled() ? fmt::format("[{}] {}", threadConsole->label, line) : line);
}

std::optional<std::string> threadLoss() {
    return threadConsole != nullptr ? threadConsole->loss() : std::nullopt;
}

std::string_view eraseLine() {
    return isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "";
}

void printError(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

void onInterrupt(int signal) {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    const int64_t nowMs = int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
    int64_t firstMs = 0;
    if (interruptedAtMs.compare_exchange_strong(firstMs, nowMs)) {
        constexpr std::string_view message = "\nStopping, and saving what is finished. Ctrl-C again quits at once.\n";
        std::ignore = write(STDERR_FILENO, message.data(), message.size());
    } else if (nowMs - firstMs > 300) {  // wrappers such as timeout deliver one request twice
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

}  // namespace

TargetConsole::TargetConsole(std::string name, std::function<std::optional<std::string>()> whyLost)
    : label(std::move(name)), loss(std::move(whyLost)) {
    threadConsole = this;
}

TargetConsole::~TargetConsole() {
    threadConsole = nullptr;
}

Failure currentFailure() {
    try {
        throw;
    } catch (const DeviceError& error) {
        return {Exit::DeviceCannot, error.what()};
    } catch (const std::bad_alloc&) {
        return {Exit::DeviceCannot, "this machine is out of memory"};
    } catch (const std::exception& error) {
        return {Exit::BadInput, error.what()};
    }
}

void printResult(std::string_view lines) {
    if (isLabelled()) {
        threadConsole->results += lines;
        return;
    }
    const std::string text = printable(lines, "\n");
    printError(std::string(eraseLine()));
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw OutputError("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

void printNote(std::string_view line) {
    printLines(labelled(line));
}

void printLines(std::string_view lines) {
    printError(fmt::format("{}{}\n", eraseLine(), printable(lines, "\n")));
}

void printWarning(std::string_view warning) {
    printNote(fmt::format("warning: {}", warning));
}

void printProgress(std::string_view line) {
    printError(fmt::format("{}{}{}", eraseLine(), labelled(line), eraseLine().empty() ? "\n" : ""));
}

void printValidationMessage(std::string_view message) {
    anyValidationMessage = true;
    printLines(fmt::format("validation: {}", message));
}

bool validationFailed() {
    return anyValidationMessage;
}

void catchInterrupts() {
    std::signal(SIGINT, onInterrupt);
    std::signal(SIGTERM, onInterrupt);
}

bool interrupted() {
    return interruptedAtMs != 0 || threadLoss();
}

Exit doneOrInterrupted() {
    return interrupted() ? Exit::Interrupted : Exit::Done;
}

Exit stoppedWithNothing() {
    printNote("Nothing was finished, so nothing was written.");
    return Exit::Interrupted;
}

Bench consoleBench(Bench bench) {
    catchInterrupts();
    bench.warn = printWarning;
    bench.progress = printProgress;
    bench.interrupted = interrupted;
    return bench;
}

std::string shellWord(std::string_view word) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("-_./:,=+").find(static_cast<char>(letter)) != std::string::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

void rememberCommandLine(std::span<char*> arguments) {
    typedCommand = "raygauge";
    for (const char* argument : arguments.subspan(1)) typedCommand += " " + shellWord(argument);
}

const std::string& commandLine() {
    return typedCommand;
}

void signRun(Run& run) {
    run.command = commandLine();
    if (const std::optional<std::string> loss = threadLoss()) run.warnings.push_back(*loss);
}

}  // namespace raygauge::cli
