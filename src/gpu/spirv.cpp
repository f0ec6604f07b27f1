#include "gpu/spirv.hpp"

#include <array>
#include <bit>
#include <map>
#include <utility>

namespace raygauge::gpu {
namespace {

// From the SPIR-V specification. An instruction's first word holds its length above its opcode.
constexpr size_t headerWords = 5;
enum Opcode : uint8_t {
    OpExtension = 10,
    OpExecutionMode = 16,
    OpCapability = 17,
    OpConstant = 43,
    OpSpecConstant = 50,
    OpSpecConstantOp = 52,
    OpDecorate = 71,
    OpIAdd = 128
};
enum Decoration : uint8_t { SpecId = 1 };
enum Capability : uint8_t { GroupNonUniformShuffle = 65 };
enum ExecutionMode : uint16_t { MaximallyReconverges = 6023 };

using Words = std::span<const uint32_t>;

/// Copies the shader. `edit` gets each instruction's opcode and operands, and returns true for one to be left out; it
/// may first have written another in its place.
template <typename Edit>
std::vector<uint32_t> rewrite(Words code, Edit edit) {
    std::vector<uint32_t> edited(code.begin(), code.begin() + headerWords);
    edited.reserve(code.size());
    for (Words left = code.subspan(headerWords); !left.empty();) {
        const Words instruction = left.first(left.front() >> 16);
        left = left.subspan(instruction.size());
        if (!edit(instruction.front() & 0xFFFF, instruction.subspan(1), edited)) {
            edited.insert(edited.end(), instruction.begin(), instruction.end());
        }
    }
    return edited;
}

}  // namespace

std::vector<uint32_t> withConstantsFixed(Words code, Words values) {
    std::map<uint32_t, uint32_t> known;  // by result id. Decorations come before the constants that they are on.
    return rewrite(code, [&](uint32_t opcode, Words operands, std::vector<uint32_t>& edited) {
        const auto fix = [&](uint32_t value) {
            edited.insert(edited.end(), {4U << 16 | OpConstant, operands[0], operands[1], value});
            known[operands[1]] = value;
            return true;
        };
        switch (opcode) {
            case OpDecorate:
                if (operands[1] != SpecId) return false;
                if (operands[2] < values.size()) known[operands[0]] = values[operands[2]];
                return true;
            case OpConstant: known[operands[1]] = operands[2]; return false;
            case OpSpecConstant: return fix(known.contains(operands[1]) ? known[operands[1]] : operands[2]);
            case OpSpecConstantOp:
                if (operands[2] != OpIAdd || !known.contains(operands[3]) || !known.contains(operands[4])) return false;
                return fix(known[operands[3]] + known[operands[4]]);
            default: return false;
        }
    });
}

bool shufflesLanes(Words code) {
    // A module starts with its capabilities, each in two words.
    for (Words left = code.subspan(headerWords); (left.front() & 0xFFFF) == OpCapability; left = left.subspan(2)) {
        if (left[1] == GroupNonUniformShuffle) return true;
    }
    return false;
}

std::vector<uint32_t> withReconvergence(Words code) {
    constexpr auto name = std::bit_cast<std::array<uint32_t, 8>>(std::array<char, 32>{"SPV_KHR_maximal_reconvergence"});
    bool needsExtension = true;
    bool needsMode = true;
    return rewrite(code, [&](uint32_t opcode, Words operands, std::vector<uint32_t>& edited) {
        if (opcode != OpCapability && std::exchange(needsExtension, false)) {
            edited.push_back((1 + name.size()) << 16 | OpExtension);
            edited.insert(edited.end(), name.begin(), name.end());
        } else if (opcode == OpExecutionMode && std::exchange(needsMode, false)) {
            edited.insert(edited.end(), {3U << 16 | OpExecutionMode, operands[0], MaximallyReconverges});
        }
        return false;
    });
}

}  // namespace raygauge::gpu
