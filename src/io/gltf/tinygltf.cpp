#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#include "io/gltf/base64.hpp"
#include "io/gltf/tinygltf.hpp"

namespace raygauge::gltf {

std::string toBase64(std::string_view bytes) {
    return tinygltf::base64_encode(reinterpret_cast<const unsigned char*>(bytes.data()),
                                   static_cast<unsigned>(bytes.size()));
}

std::string fromBase64(std::string_view text) {
    return tinygltf::base64_decode(std::string(text));
}

}  // namespace raygauge::gltf
