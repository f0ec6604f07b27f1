#include "wire/messages.hpp"

#include <algorithm>
#include <cmath>

#include "wire/codec.hpp"

namespace raygauge::wire {
namespace {

/// Most messages have nothing to check beyond their types.
template <typename Message>
void check(const Message& /*message*/) {}

void checkTime(double ms) {
    expect(std::isfinite(ms) && ms >= 0, "a time is negative, or no number");
}

void check(const FrameResult& frame) {
    for (const double ms : {frame.gpuMs, frame.cpuMs, frame.mapsMs}) checkTime(ms);
    for (const PassTime& pass : frame.passes) checkTime(pass.gpuMs);
}

void check(const Play::Reply& frames) {
    expect(!frames.empty(), "a round has no frames");
    for (const auto& [frame, intervalMs] : frames) {
        check(frame);
        checkTime(intervalMs);
    }
}

void check(const SustainedLoad& load) {
    expect(!load.frameMs.empty() && load.gpuMs.size() == load.frameMs.size(), "a loop lacks frames");
    checkTime(load.seconds);
    std::ranges::for_each(load.frameMs, checkTime);
    std::ranges::for_each(load.gpuMs, checkTime);
}

void check(const RendererInfo& info) {
    checkTime(info.setupMs);
}

void check(const FindSensors::Reply& sensors) {
    for (const Sensor& sensor : sensors) expect(sensor.quantity <= Quantity::Power, "a sensor is of no known kind");
}

void check(const WantPart& want) {
    expect(want.kind <= WantPart::Kind::Texture && want.format <= TexelFormat::Etc2Rgba, "a part is of no known kind");
}

void check(const Manifest& manifest) {
    for (const PieceName& piece : manifest) expect(piece.size <= largestPiece, "a piece is too long");
}

void check(const Play& request) {
    expect(request.playback.cues.size() > (request.playback.overlapped ? 2 : 0), "a round has no frames");
}

void check(const Sustain& request) {
    checkTime(request.seconds);
}

template <typename Message>
Message decodeAndCheck(std::string_view bytes) {
    auto message = decode<Message>(bytes);
    std::visit([](const auto& held) { check(held); }, message);
    return message;
}

}  // namespace

std::string encodeToRunner(const ToRunner& message) {
    return encode(message);
}

std::string encodeToDesk(const ToDesk& message) {
    return encode(message);
}

ToRunner decodeToRunner(std::string_view bytes) {
    return decodeAndCheck<ToRunner>(bytes);
}

ToDesk decodeToDesk(std::string_view bytes) {
    return decodeAndCheck<ToDesk>(bytes);
}

}  // namespace raygauge::wire
