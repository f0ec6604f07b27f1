#pragma once

#include <variant>

#include "raygauge/measure.hpp"
#include "scene/compressed_image.hpp"
#include "timing/playback.hpp"

// What the desk, where `raygauge` runs, and a runner say to each other. The desk sends one request at a time, and each
// gets its `Reply` or a Failure. Before that, the runner may send warnings, and ask for the parts of a scene.
namespace raygauge::wire {

/// The line with which a runner starts. It has the version, and a digest of the sources, which must both be the desk's.
inline constexpr std::string_view greetingWord = "raygauge-runner";
[[nodiscard]] std::string_view greeting();

/// The desk numbers these.
using SceneId = uint32_t;
using RendererId = uint32_t;

struct Done {};

struct ListDevices {
    using Reply = std::vector<DeviceInfo>;
};

struct OpenedDevice {
    DeviceInfo info;
    std::array<std::optional<std::string>, allTechniques.size()> whyUnsupported;
};

struct OpenDevice {
    using Reply = OpenedDevice;
    DeviceOptions options;
    uint64_t storeBytes = 0;  ///< The most that the runner keeps on its disk.
};

struct CreateRenderer {
    using Reply = Done;
    RendererId renderer = 0;
    SceneId scene = 0;
    std::vector<SceneId> scenesInUse;  ///< The runner forgets the others.
    Technique technique;
    Settings settings;
};

struct DestroyRenderer {
    using Reply = Done;
    RendererId renderer = 0;
};

struct Describe {
    using Reply = RendererInfo;
    RendererId renderer = 0;
};

/// A renderer, and its pose. The runner plays the animation itself, as a game on that device would have to.
struct Posed {
    RendererId renderer = 0;
    double time = 0.0;
    std::optional<Lighting> lighting;  ///< None if it is as it was.
};

struct Submit {
    using Reply = Done;
    Posed posed;
    View view;
    FrameOptions options;
};

struct Finish {
    using Reply = FrameResult;
    RendererId renderer = 0;
};

struct ReadImage {
    using Reply = Image;
    RendererId renderer = 0;
};

struct Render {
    using Reply = Image;
    Posed posed;
    View view;
};

struct Play {
    using Reply = std::vector<TimedFrame>;
    Posed posed;
    Playback playback;
};

struct FindSensors {
    using Reply = std::vector<Sensor>;
};

struct Sustain {
    using Reply = SustainedLoad;
    Posed posed;
    Shot shot;
    double seconds = 0.0;
};

struct ReadThermal {
    using Reply = ThermalState;
};

/// The user has pressed Ctrl-C. It may come at any time, and gets no reply.
struct Interrupt {};

struct Failure {
    enum class Kind : uint8_t { Device, Unsupported, DeviceLost, Input };

    Kind kind = Kind::Device;
    std::string message;
};

struct Warning {
    std::string message;
    bool ofDevice = false;  ///< For DeviceOptions::warn, which hears the validation layer.
};

/// The desk makes a part of a scene only when a renderer needs it, and answers with its Manifest.
struct WantPart {
    enum class Kind : uint8_t {
        Shaders,         ///< A NamedShaders, which serves every scene.
        Scene,           ///< A PackedScene, and then a CompressedChains.
        Bvh,             ///< A SceneBvh.
        LevelsOfDetail,  ///< A LevelsOfDetail.
        Texture,         ///< The levels of `chain`, transcoded to `format`.
    };

    SceneId scene = 0;
    Kind kind = Kind::Scene;
    uint32_t chain = 0;
    TexelFormat format = TexelFormat::Rgba8;
};

/// SPIR-V.
using NamedShaders = std::vector<std::pair<std::string, std::vector<uint32_t>>>;

/// What a CompressedImage says of itself.
struct CompressedChain {
    std::vector<TexelFormat> blockFormats;
    Channels channels = Channels::Rgba;
    uint32_t levelCount = 0;
};

/// One for each of a scene's mip chains.
using CompressedChains = std::vector<std::optional<CompressedChain>>;

inline constexpr uint32_t largestPiece = 4U << 20U;

struct PieceName {
    uint64_t hash = 0;
    uint32_t size = 0;
};

/// The pieces that make up a part, in order.
using Manifest = std::vector<PieceName>;

/// Those of the last manifest that the runner has not kept, by their places in it. The desk sends a Piece for each.
struct WantPieces {
    std::vector<uint32_t> places;
};

struct Piece {
    std::string bytes;
};

using ToRunner = std::variant<ListDevices, OpenDevice, CreateRenderer, DestroyRenderer, Describe, Submit, Finish,
                              ReadImage, Render, Play, FindSensors, Sustain, ReadThermal, Interrupt, Manifest, Piece>;

using ToDesk = std::variant<Done, ListDevices::Reply, OpenedDevice, RendererInfo, FrameResult, Image, Play::Reply,
                            FindSensors::Reply, SustainedLoad, ThermalState, Failure, Warning, WantPart, WantPieces>;

[[nodiscard]] std::string encodeToRunner(const ToRunner& message);
[[nodiscard]] std::string encodeToDesk(const ToDesk& message);

/// These throw Malformed, also for a value that has its type and makes no sense, such as a negative time.
[[nodiscard]] ToRunner decodeToRunner(std::string_view bytes);
[[nodiscard]] ToDesk decodeToDesk(std::string_view bytes);

}  // namespace raygauge::wire
