#include "tests/fuzz/stream_subject.hpp"

#include <algorithm>

#include "wire/codec.hpp"
#include "wire/link.hpp"
#include "wire/messages.hpp"

namespace raygauge::test {
namespace {

/// Gives its bytes a few at a time, as a network does.
struct MemoryStream : os::Stream {
    std::optional<size_t> read(std::span<char> bytes, std::chrono::milliseconds /*wait*/) override {
        if (held.empty()) return std::nullopt;
        const size_t count = held.copy(bytes.data(), std::min<size_t>(bytes.size(), 17));
        held.erase(0, count);
        return count;
    }

    std::optional<size_t> write(std::string_view bytes, std::chrono::milliseconds /*wait*/) override {
        held += bytes;
        return bytes.size();
    }

    std::string held;
};

std::string framed(std::string_view message) {
    MemoryStream stream;
    wire::Link(stream, 1).send(message);
    return stream.held;
}

std::string unframed(std::string_view bytes) {
    MemoryStream stream;
    stream.held = bytes;
    return wire::Link(stream, 1).receive();
}

std::vector<wire::ToRunner> requestSeeds() {
    const wire::Posed posed{1, 0.5, Lighting{{{.name = "lamp", .range = 4.0F}}}};
    const Shot shot{.view = {{"top", Orthographic{}}}, .cameraNode = 2, .orbitPivot = glm::dvec3(1.0)};
    return {wire::ListDevices{},
            wire::OpenDevice{{.selector = "Mali", .disabled = {Backend::Query}}, 1U << 30U},
            wire::CreateRenderer{1, 0, {0, 1}, {}, {.lightBudget = 4, .stage = Stage::Fragment}},
            wire::DestroyRenderer{1},
            wire::Describe{1},
            wire::Submit{posed, shot.view, {.soft = {.only = Effect::Shadows}}},
            wire::Finish{1},
            wire::ReadImage{1},
            wire::Render{posed, shot.view},
            wire::Play{posed, {shot, {{0, 0}, {1, 0.5}, {2, 1}}, true}},
            wire::FindSensors{},
            wire::Sustain{posed, shot, 60},
            wire::ReadThermal{},
            wire::Interrupt{},
            wire::Manifest{{1, 100}, {2, 200}},
            wire::Piece{"bytes"}};
}

std::vector<wire::ToDesk> replySeeds() {
    const FrameResult frame{4, 1, 2, {{"shade", 2}, {"shadow maps", 2}}};
    return {wire::Done{},
            std::vector<DeviceInfo>{{.name = "Adreno", .inadequacy = "too old"}},
            wire::OpenedDevice{{.name = "Mali"}, {"no extension"}},
            RendererInfo{.device = "Mali", .shadowMaps = ShadowMapInfo{6}, .settings = Settings{}},
            frame,
            Image(3, 2),
            wire::Play::Reply{{frame, 5}, {frame, 6}},
            std::vector<Sensor>{{"gpu", Quantity::Clock, true}},
            SustainedLoad{{5, 6}, {4, 4}, 0.011, {680.0, std::nullopt}},
            ThermalState{41.5, 0.7, true},
            wire::Failure{wire::Failure::Kind::DeviceLost, "lost"},
            wire::Warning{"hot"},
            wire::WantPart{0, wire::WantPart::Kind::Texture, 3, TexelFormat::Astc},
            wire::WantPieces{{0, 2}}};
}

Scene sceneSeed() {
    return {.nodes = {{.name = "root", .mesh = 0, .weights = {1}}},
            .meshes = {{"triangle", {{.indices = {0, 1, 2}, .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}}}},
            .materials = {{.baseColorTexture = Texture{}}},
            .images = {Image8(2, 2)},
            .animations = {{"still", {{.times = {0}, .values = {0, 0, 0}}}}},
            .sky = PanoramaSky{Image(2, 1)}};
}

/// What has no meaning on another machine is written as a zero, whatever byte it was read from.
void requireSame(std::string_view read, std::string_view written) {
    if (!std::ranges::equal(read, written, [](char was, char is) { return is == was || is == 0; }))
        throw std::logic_error("a value is not written as it was read");
}

}  // namespace

std::vector<std::string> streamSeeds() {
    std::vector<std::string> seeds;
    const auto add = [&](StreamInput kind, const std::string& bytes) { seeds.push_back(char(kind) + bytes); };
    const auto requests = requestSeeds();
    const auto replies = replySeeds();
    if (requests.size() != std::variant_size_v<wire::ToRunner> || replies.size() != std::variant_size_v<wire::ToDesk>)
        throw std::logic_error("a kind of message has no seed");
    for (const wire::ToRunner& message : requests) add(StreamInput::ToRunner, wire::encodeToRunner(message));
    for (const wire::ToDesk& message : replies) add(StreamInput::ToDesk, wire::encodeToDesk(message));
    add(StreamInput::Scene, wire::encode(sceneSeed()));
    add(StreamInput::Framed, framed("a message that is longer than one read"));
    return seeds;
}

bool tryStream(std::string_view input) {
    if (input.empty()) return false;
    const std::string_view bytes = input.substr(1);
    try {
        switch (static_cast<StreamInput>(input.front() & 3)) {
            case StreamInput::ToRunner: requireSame(bytes, wire::encodeToRunner(wire::decodeToRunner(bytes))); break;
            case StreamInput::ToDesk: requireSame(bytes, wire::encodeToDesk(wire::decodeToDesk(bytes))); break;
            case StreamInput::Scene: requireSame(bytes, wire::encode(wire::decode<Scene>(bytes))); break;
            case StreamInput::Framed:
                if (bytes.find(framed(unframed(bytes))) == std::string_view::npos)
                    throw std::logic_error("a message was received that was not sent");
        }
        return true;
    } catch (const wire::Malformed&) {
        return false;
    } catch (const wire::Closed&) {
        return false;
    }
}

}  // namespace raygauge::test
