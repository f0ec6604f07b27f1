#include "io/gltf/container.hpp"

#include <cstring>
#include <nlohmann/json.hpp>

#include "base/require.hpp"

namespace raygauge::gltf {
namespace {

constexpr std::string_view glbMagic = "glTF";
constexpr std::string_view jsonChunkType = "JSON";
constexpr std::string_view binaryChunkType{"BIN\0", 4};
constexpr size_t fileHeaderSize = 12;
constexpr size_t chunkHeaderSize = 8;

uint32_t wordAt(std::string_view bytes, size_t offset) {
    uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

void appendWord(std::string& bytes, size_t value) {
    const auto word = static_cast<uint32_t>(value);
    bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

void appendChunk(std::string& bytes, std::string_view type, std::string_view content, char padding) {
    appendWord(bytes, padded(content.size()));
    bytes.append(type).append(content).resize(padded(bytes.size()), padding);
}

void requireShallow(const Json& value, int depth) {
    constexpr int deepest = 128;
    require(depth <= deepest, "the JSON is nested more than {} levels deep", deepest);
    if (!value.is_structured()) return;
    for (const Json& child : value) requireShallow(child, depth + 1);
}

}  // namespace

Chunks splitContainer(std::string_view file) {
    if (!file.starts_with(glbMagic)) return {.json = file};
    require(file.size() >= fileHeaderSize + chunkHeaderSize, "the file is cut short, within its header");
    require(wordAt(file, 4) == 2, "this is glTF {}; only glTF 2 is supported", wordAt(file, 4));
    const size_t length = wordAt(file, 8);
    require(length <= file.size(), "the file is cut short: {} bytes of {}", file.size(), length);

    Chunks chunks;
    for (size_t at = fileHeaderSize; at + chunkHeaderSize <= length;) {
        const std::string_view type = file.substr(at + 4, 4);
        const size_t size = wordAt(file, at);
        require(size <= length - at - chunkHeaderSize, "the chunk at byte {} runs past the end of the file", at);
        const std::string_view content = file.substr(at + chunkHeaderSize, size);
        if (type == jsonChunkType && chunks.json.empty()) chunks.json = content;
        if (type == binaryChunkType && !chunks.binary) chunks.binary = content;
        at += chunkHeaderSize + size;
    }
    require(!chunks.json.empty(), "there is no JSON chunk");
    return chunks;
}

std::string packGlb(const Chunks& chunks) {
    const size_t length = fileHeaderSize + chunkHeaderSize + padded(chunks.json.size()) +
                          (chunks.binary ? chunkHeaderSize + padded(chunks.binary->size()) : 0);
    requireAtMost(length, UINT32_MAX, "bytes in a .glb file");
    std::string bytes(glbMagic);
    appendWord(bytes, 2);
    appendWord(bytes, length);
    appendChunk(bytes, jsonChunkType, chunks.json, ' ');
    if (chunks.binary) appendChunk(bytes, binaryChunkType, *chunks.binary, '\0');
    return bytes;
}

Json parseDescription(std::string_view text) {
    require(!text.empty(), "the file is empty");
    require(text.substr(0, 4).find('\0') == std::string_view::npos, "it is not UTF-8 text, which glTF must be");
    requireAtMost(text.size(), INT32_MAX, "bytes of JSON");
    Json root;
    try {
        root = Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        const std::string_view cause = message.substr(message.find(' ') + 1);  // after the library's error code
        refuse("it is not valid JSON: {}", cause.substr(0, cause.find("; last read")));
    }
    requireShallow(root, 0);
    require(root.contains("asset") && root["asset"].contains("version"), "it is not glTF: there is no asset.version");
    const Json& version = root["asset"]["version"];
    const std::string number = version.is_string() ? version.get<std::string>() : version.dump();
    require(number == "2" || number.starts_with("2."), "this is glTF {}; only glTF 2 is supported", number);
    return root;
}

}  // namespace raygauge::gltf
