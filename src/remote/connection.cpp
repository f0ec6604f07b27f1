#include "remote/connection.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "remote/launch.hpp"
#include "wire/codec.hpp"

namespace raygauge::remote {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view wasLost = "was lost";

/// A shell gives 128 and the number of the signal, and these are Linux's numbers.
std::optional<std::string_view> crashOf(const os::Ending& ending) {
    constexpr std::array<std::pair<int, std::string_view>, 6> signals{
        {{4, "SIGILL"}, {5, "SIGTRAP"}, {6, "SIGABRT"}, {7, "SIGBUS"}, {8, "SIGFPE"}, {11, "SIGSEGV"}}};
    for (const auto& [number, name] : signals) {
        if (ending.status == 128 + number) return name;
    }
    return std::nullopt;
}

/// What ssh, adb, the shell or the runner said last, which is where the cause is.
std::string lastWords(const os::Ending& ending) {
    const std::vector<std::string_view> lines = split(ending.lastErrors, "\r\n");
    if (lines.empty()) return {};
    return fmt::format(" ({})", joined(std::span(lines).last(std::min<size_t>(lines.size(), 3)), "; "));
}

}  // namespace

Connection::Connection(Target target, Options options, Warn warnOfDevice)
    : target_(std::move(target)), options_(std::move(options)), warnOfDevice_(std::move(warnOfDevice)) {
    options_.progress("Connecting to " + target_.spelling());
    const std::vector<std::string> command = target_.command(launchScript(target_));
    try {
        process_ = os::start(command);
    } catch (const std::system_error& error) {
        throw DeviceError(fmt::format("{} cannot be used: the program {} does not start: {}", target_.spelling(),
                                      command.front(), error.code().message()));
    }
    link_.emplace(*process_, options_.timeoutSeconds);
    link_->whileWaiting = [this] { stopIfInterrupted(); };
    guarded("cannot be used", [this] { launch(*link_, options_); });

    link_->whileWaiting = [this] {
        if (options_.interrupted() && !std::exchange(toldOfInterrupt_, true))
            link_->send(wire::encodeToRunner(wire::Interrupt{}));
    };
    link_->startHeartbeat();
}

Connection::~Connection() {
    hangUp(5s);  // the runner saves its compiled pipelines
}

os::Ending Connection::hangUp(std::chrono::milliseconds grace) {
    link_.reset();
    return process_->finish(grace);
}

void Connection::stopIfInterrupted() const {
    if (options_.interrupted()) throw DeviceError("the run was interrupted");
}

void Connection::fail(Fault fault) {
    fault_ = std::move(fault);
    throw DeviceLostError(fault_->message);
}

void Connection::guarded(std::string_view consequence, const std::function<void()>& work) {
    const auto inWords = [&](std::string_view cause, const os::Ending& ending) {
        return fmt::format("{} {}: {}{}", target_.spelling(), consequence, cause, lastWords(ending));
    };
    try {
        work();
    } catch (const wire::Closed& error) {
        const os::Ending ending = hangUp(2s);
        if (const auto signal = crashOf(ending))
            fail({fmt::format("the runner crashed with {}{}", *signal, lastWords(ending)), true});
        fail({inWords(error.what(), ending)});
    } catch (const wire::Silent& error) {
        fail({inWords(fmt::format("{}; --timeout allows longer", error.what()), hangUp(0s))});
    } catch (const wire::Malformed& error) {
        fail({inWords(fmt::format("its stream is damaged: {}", error.what()), hangUp(1s))});
    } catch (const DeviceError& error) {
        hangUp(1s);
        fail({inWords(error.what(), {})});
    } catch (...) {
        hangUp(1s);  // the runner is waiting for a part that will not come
        fault_ = {inWords("a part of the scene could not be made", {})};
        throw;
    }
}

void Connection::expect(bool holds, const char* otherwise) {
    guarded(wasLost, [&] { wire::expect(holds, otherwise); });
}

wire::ToDesk Connection::exchange(const wire::ToRunner& request) {
    if (fault_) throw DeviceLostError(fault_->message);
    wire::ToDesk reply;
    guarded(wasLost, [&] {
        link_->send(wire::encodeToRunner(request));
        while (const auto* want = std::get_if<wire::WantPart>(&(reply = receive()))) sendPart(*want);
    });
    if (const auto* failure = std::get_if<wire::Failure>(&reply)) raise(*failure);
    return reply;
}

wire::ToDesk Connection::receive() {
    for (;;) {
        wire::ToDesk message = wire::decodeToDesk(link_->receive());
        const auto* warning = std::get_if<wire::Warning>(&message);
        if (warning == nullptr) return message;
        (warning->ofDevice ? warnOfDevice_ : options_.warn)(warning->message);
    }
}

void Connection::raise(const wire::Failure& failure) {
    using Kind = wire::Failure::Kind;
    if (failure.kind == Kind::Input) throw InputError(failure.message);
    if (failure.kind == Kind::Unsupported) throw UnsupportedError(failure.message);
    if (failure.kind != Kind::DeviceLost) throw DeviceError(failure.message);
    hangUp(5s);
    fail({failure.message, true});
}

void Connection::sendPart(const wire::WantPart& want) {
    const Part part = scenes_.make(want);
    link_->send(wire::encodeToRunner(part.manifest));
    const wire::ToDesk answer = receive();
    if (const auto* failure = std::get_if<wire::Failure>(&answer)) throw DeviceError(failure->message);
    const auto* wanted = std::get_if<wire::WantPieces>(&answer);
    wire::expect(wanted != nullptr, "a message came out of turn");

    double totalMiB = 0.0;
    for (const uint32_t place : wanted->places) {
        wire::expect(place < part.manifest.size(), "there is no such piece");
        totalMiB += part.manifest[place].size / 0x1p20;
    }
    double sentMiB = 0.0;
    std::chrono::steady_clock::time_point shown;
    for (const uint32_t place : wanted->places) {
        stopIfInterrupted();  // the rest could take minutes
        if (const auto now = std::chrono::steady_clock::now(); now - shown > 1s) {
            options_.progress(fmt::format("Sending {}: {:.1f} of {:.1f} MiB", part.name, sentMiB, totalMiB));
            shown = now;
        }
        const uint32_t size = part.manifest[place].size;
        link_->send(wire::encodeToRunner(wire::Piece{part.bytes.substr(part.starts[place], size)}));
        sentMiB += size / 0x1p20;
    }
}

}  // namespace raygauge::remote
