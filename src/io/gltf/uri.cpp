#include "io/gltf/uri.hpp"

#include <charconv>

#include "base/require.hpp"
#include "io/gltf/base64.hpp"

namespace raygauge::gltf {

bool isDataUri(std::string_view uri) {
    return uri.starts_with("data:");
}

std::string decodeDataUri(std::string_view uri) {
    const size_t comma = uri.find(',');
    require(comma != std::string_view::npos, "the data URI has no data");
    const std::string_view data = uri.substr(comma + 1);
    return uri.substr(0, comma).ends_with(";base64") ? fromBase64(data) : percentDecoded(data);
}

std::optional<std::filesystem::path> findUri(FileFinder& finder, const std::filesystem::path& folder,
                                             const std::string& uri) {
    const auto found = finder.find(folder, percentDecoded(uri));
    return found ? found : finder.find(folder, uri);  // exporters forget to encode a name with % in it
}

std::string percentEncoded(std::string_view path) {
    constexpr std::string_view plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    std::string uri;
    for (const char letter : path) {
        const bool isPlain = plain.find(letter) != std::string_view::npos;
        uri += isPlain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<uint8_t>(letter));
    }
    return uri;
}

// Not tinygltf's, which reads + as a space.
std::string percentDecoded(std::string_view uri) {
    std::string path;
    while (!uri.empty()) {
        uint8_t byte = 0;
        const bool escaped = uri.size() >= 3 && uri.front() == '%' &&
                             std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
        path += escaped ? static_cast<char>(byte) : uri.front();
        uri.remove_prefix(escaped ? 3 : 1);
    }
    return path;
}

}  // namespace raygauge::gltf
