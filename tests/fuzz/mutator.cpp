#include "tests/fuzz/mutator.hpp"

#include <array>

#include "io/gltf/container.hpp"
#include "tests/fuzz/subjects.hpp"

namespace raygauge::test {
namespace {

// clang-format off
constexpr std::array awkwardValues{
    "0", "1", "2", "3", "4", "-1", "0.5", "255", "65536", "2147483647", "4294967296", "1e30", "-1e300", "5121", "5125",
    "null", "true", "[]", "{}", "[0]", "\"\"", "\"VEC4\"", "\"SCALAR\"", "\"OCTAHEDRAL\"", "\"CUBICSPLINE\""};
// clang-format on

void collectSlots(Json& parent, std::vector<Json*>& slots) {
    if (!parent.is_structured()) return;
    for (Json& child : parent) {
        slots.push_back(&child);
        collectSlots(child, slots);
    }
}

}  // namespace

void Mutator::mutateBytes(std::string& bytes) {
    if (bytes.empty()) return;
    const size_t at = below(bytes.size());
    const size_t length = 1 + below(8);
    switch (below(5)) {
        case 0: bytes.erase(at, length); break;
        case 1: bytes.insert(at, bytes.substr(below(bytes.size()), length)); break;
        case 2: bytes.replace(at, 1, awkwardValues[below(awkwardValues.size())]); break;
        case 3: bytes[at] = static_cast<char>('0' + below(10)); break;
        default: bytes[at] = static_cast<char>(random_());
    }
}

std::string Mutator::mutateGltf(std::string_view input) {
    const auto [text, data] = partsOf(input);
    Json json = Json::parse(text, nullptr, false);
    const size_t kind = below(8);
    if (kind == 0 || json.is_discarded()) {
        std::string whole = json.is_discarded() ? std::string(input) : gltf::packGlb({text, data});
        mutateBytes(whole);
        return whole;
    }
    std::string binary(data);
    for (size_t changes = 1 + below(2); changes > 0; --changes) {
        if (kind < 3 && !binary.empty()) {
            const size_t at = below(binary.size());
            binary[at] = static_cast<char>(random_());
        } else {
            mutateValue(json);
        }
    }
    return json.dump() + '\0' + binary;
}

void Mutator::mutateValue(Json& root) {
    std::vector<Json*> slots;
    collectSlots(root, slots);
    if (slots.empty()) return;
    Json& slot = *slots[below(slots.size())];
    if (slot.is_array() && !slot.empty() && below(2) == 0) {
        slot.push_back(Json(slot[below(slot.size())]));
    } else {
        slot = Json::parse(awkwardValues[below(awkwardValues.size())]);
    }
}

}  // namespace raygauge::test
