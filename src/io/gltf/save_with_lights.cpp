#include <nlohmann/json.hpp>

#include "io/gltf/base64.hpp"
#include "io/gltf/conform.hpp"
#include "io/gltf/falloff_extras.hpp"
#include "io/gltf/uri.hpp"
#include "raygauge/files.hpp"
#include "scene/validate.hpp"

namespace raygauge {
namespace gltf {
namespace {

namespace fs = std::filesystem;

std::span<Json> listOf(Json& object, const char* key) {
    if (!object.contains(key) || !object[key].is_array()) return {};
    return object[key].get_ref<Json::array_t&>();
}

/// Keeps the file's own digits for a value that has not changed.
void update(Json& object, const char* key, float value) {
    const bool same = object.contains(key) && object[key].is_number() && object[key].get<float>() == value;
    if (!same) object[key] = asWritten(value);
}

void writeLights(Json& root, std::span<const Light> lights) {
    const Json::json_pointer extension("/extensions/KHR_lights_punctual");
    const std::span<Json> stored = root.contains(extension) ? listOf(root[extension], "lights") : std::span<Json>();
    require(stored.size() == lights.size(), "the file has {} lights, but {} are to be saved", stored.size(),
            lights.size());
    for (size_t index = 0; index < lights.size(); ++index) {
        const Light& light = lights[index];
        within(Element{"lights", index, light.name}, [&] { validate(light); });
        update(stored[index], "intensity", light.intensity);
        if (light.range && light.type != LightType::Directional) {
            update(stored[index], "range", *light.range);
        } else {
            stored[index].erase("range");
        }
    }
}

std::optional<std::string_view> mimeTypeOf(std::string_view image) {
    if (image.starts_with("\x89PNG")) return "image/png";
    if (image.starts_with("\xFF\xD8")) return "image/jpeg";
    if (image.starts_with("RIFF")) return "image/webp";
    if (image.starts_with("\xABKTX")) return "image/ktx2";
    return std::nullopt;
}

/// Keeps a description's buffers and images within reach as it moves to another folder or container.
class Relocation {
public:
    Relocation(Json& root, std::optional<std::string_view> binaryChunk, const fs::path& input, const fs::path& output)
        : root_(&root),
          binaryChunk_(binaryChunk),
          from_(fs::absolute(input).parent_path()),
          to_(fs::absolute(output).parent_path()) {}

    std::string toGltf() {
        pointAtFiles();
        const std::span<Json> buffers = listOf(*root_, "buffers");
        if (binaryChunk_ && !buffers.empty() && !hasUri(buffers[0])) {
            const std::string_view bytes = binaryChunk_->substr(0, buffers[0]["byteLength"].get<size_t>());
            buffers[0]["uri"] = "data:application/octet-stream;base64," + toBase64(bytes);
        }
        return root_->dump(2) + '\n';
    }

    std::string toGlb() {
        mergeBuffers();
        embedImages();
        pointAtFiles();
        if (binary_.empty()) return packGlb({.json = root_->dump()});
        (*root_)["buffers"][0]["byteLength"] = binary_.size();
        return packGlb({.json = root_->dump(), .binary = binary_});
    }

private:
    static bool hasUri(const Json& element) { return element.contains("uri") && element["uri"].is_string(); }

    std::optional<std::string> fetch(const Json& element) {
        if (!hasUri(element)) return std::nullopt;
        const auto& uri = element["uri"].get_ref<const std::string&>();
        if (isDataUri(uri)) return decodeDataUri(uri);
        const std::optional<fs::path> file = isRemote(uri) ? std::nullopt : findUri(finder_, from_, uri);
        if (!file) return std::nullopt;
        return within(uri, [&] { return readFile(*file); });
    }

    size_t append(std::string_view bytes) {
        const size_t offset = (binary_.size() + 3) / 4 * 4;
        binary_.resize(offset);
        binary_ += bytes;
        return offset;
    }

    void pointAtFiles() {
        for (const char* list : {"buffers", "images"}) {
            for (Json& element : listOf(*root_, list)) {
                if (!hasUri(element)) continue;
                const auto& uri = element["uri"].get_ref<const std::string&>();
                if (isDataUri(uri) || isRemote(uri)) continue;
                const fs::path file = findUri(finder_, from_, uri).value_or(from_ / percentDecoded(uri));
                std::error_code ignored;  // saveFile reports a folder that is out of reach
                const fs::path relative = fs::relative(file.parent_path(), to_, ignored) / file.filename();
                element["uri"] = percentEncoded(relative.lexically_normal().generic_string());
            }
        }
    }

    /// All that have data become buffer 0. Those without, such as meshopt's fallback, follow it.
    void mergeBuffers() {
        struct Destination {
            size_t buffer = 0;
            size_t offset = 0;
        };
        std::vector<Destination> destinations;
        Json buffers = Json::array({Json::object()});
        for (const Json& buffer : listOf(*root_, "buffers")) {
            const bool isFirst = destinations.empty();
            const std::optional<std::string> fetched = fetch(buffer);
            const auto bytes = isFirst && !hasUri(buffer) ? binaryChunk_ : std::optional<std::string_view>(fetched);
            if (bytes) {
                if (binary_.empty()) buffers[0] = buffer;
                destinations.push_back({.offset = append(bytes->substr(0, buffer["byteLength"].get<size_t>()))});
            } else {
                destinations.push_back({.buffer = buffers.size()});
                buffers.push_back(buffer);
            }
        }
        require(destinations.empty() || !binary_.empty(), "none of the buffers has any data");
        if (destinations.empty()) return;
        buffers[0].erase("uri");
        buffers[0].erase("extensions");  // it is no longer a fallback, if it was
        (*root_)["buffers"] = std::move(buffers);

        const auto move = [&](Json& range) {
            const Destination destination = destinations[range["buffer"].get<size_t>()];
            range["buffer"] = destination.buffer;
            const size_t offset = range["byteOffset"].is_number() ? range["byteOffset"].get<size_t>() : 0;
            range["byteOffset"] = destination.offset + offset;
        };
        const Json::json_pointer meshopt("/extensions/EXT_meshopt_compression");
        for (Json& view : listOf(*root_, "bufferViews")) {
            move(view);
            if (view.contains(meshopt) && view[meshopt].is_object()) move(view[meshopt]);
        }
    }

    void embedImages() {
        for (Json& image : listOf(*root_, "images")) {
            const std::optional<std::string> bytes = fetch(image);
            const std::optional<std::string_view> mimeType = bytes ? mimeTypeOf(*bytes) : std::nullopt;
            if (!bytes || !mimeType) continue;
            Json& views = (*root_)["bufferViews"];
            image.erase("uri");
            image["mimeType"] = *mimeType;
            image["bufferView"] = views.size();
            views.push_back({{"buffer", 0}, {"byteOffset", append(*bytes)}, {"byteLength", bytes->size()}});
        }
    }

    Json* root_;
    std::optional<std::string_view> binaryChunk_;
    fs::path from_;
    fs::path to_;
    FileFinder finder_;
    std::string binary_;
};

void requireWellFormed(Json root) {
    conform(root);
}

}  // namespace
}  // namespace gltf

void saveWithLights(const std::filesystem::path& input, const std::filesystem::path& output,
                    std::span<const Light> lights, const Falloff& falloff) {
    using namespace gltf;
    const std::string container = extensionOf(output);
    if (container != ".gltf" && container != ".glb") {
        throw OutputError(fmt::format("cannot write {}: the name must end in .gltf or .glb", output.string()));
    }
    std::error_code ignored;
    if (fs::equivalent(input, fs::weakly_canonical(fs::absolute(output), ignored), ignored)) {
        throw OutputError(fmt::format("cannot write {}: it is the input, which is never overwritten", output.string()));
    }
    validate(falloff);
    const std::string rewritten = within(input.string(), [&] {
        require(extensionOf(input) != ".obj", "only a .gltf or .glb file has lights");
        const std::string bytes = readFile(input);
        const Chunks chunks = splitContainer(bytes);
        Json root = parseDescription(chunks.json);
        requireWellFormed(root);
        writeLights(root, lights);
        writeFalloff(root, falloff);
        Relocation relocation(root, chunks.binary, input, output);
        return container == ".glb" ? relocation.toGlb() : relocation.toGltf();
    });
    saveFile(output, rewritten);
}

}  // namespace raygauge
