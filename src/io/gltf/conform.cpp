#include "io/gltf/conform.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "base/require.hpp"
#include "io/gltf/schema.hpp"

namespace raygauge::gltf {
namespace {

/// A link in the chain from a value up to the root. It is spelled out only for a message.
struct Place {
    const Place* parent = nullptr;
    std::string_view key;
    std::optional<size_t> index;

    [[nodiscard]] std::string text() const {
        const std::string above = parent != nullptr ? parent->text() : "";
        if (index) return fmt::format("{}[{}]", above, *index);
        return fmt::format("{}{}{}", above, above.empty() ? "" : ".", key);
    }
};

[[noreturn]] void refuseValue(const Json& value, const Place& place, std::string_view expected) {
    constexpr size_t longestQuote = 40;
    std::string quote = value.dump(-1, ' ', true);
    if (quote.size() > longestQuote) quote = quote.substr(0, longestQuote) + "...";
    refuse("{} is {}; it must be {}", place.text(), quote, expected);
}

void requireChoice(const Json& value, const Rule& rule, const Place& place) {
    if (rule.choices.empty()) return;
    const std::string spelling = value.is_string() ? value.get<std::string>() : value.dump();
    if (std::ranges::find(rule.choices, spelling) != rule.choices.end()) return;
    std::string choices;
    for (const std::string_view choice : rule.choices)
        choices.append(choices.empty() ? "one of " : ", ").append(choice);
    refuseValue(value, place, choices);
}

/// Some exporters write 3.0 for 3.
bool makeWhole(Json& value) {
    constexpr double exactUpTo = 0x1p53;
    if (value.is_number_float()) {
        const auto number = value.get<double>();
        if (number >= 0 && number <= exactUpTo && number == std::floor(number)) value = static_cast<uint64_t>(number);
    }
    return value.is_number_unsigned();
}

class Conformer {
public:
    explicit Conformer(const Json& root) {
        for (const Rule& rule : schema().parts) {
            if (root.contains(rule.key)) listSizes_[rule.key] = root[rule.key].size();
        }
        const Json::json_pointer lights("/extensions/KHR_lights_punctual/lights");
        if (root.contains(lights)) listSizes_["lights"] = root[lights].size();
    }

    void visit(Json& value, const Rule& rule, const Place& place) {
        switch (rule.kind) {
            case Rule::Kind::Text:
                if (!value.is_string()) refuseValue(value, place, "text");
                requireChoice(value, rule, place);
                return;
            case Rule::Kind::Flag:
                if (!value.is_boolean()) refuseValue(value, place, "true or false");
                return;
            case Rule::Kind::Number:
                if (!value.is_number()) refuseValue(value, place, "a number");
                value = value.get<double>();  // tinygltf would wrap a large integer
                return;
            case Rule::Kind::Integer:
                if (!makeWhole(value) || value.get<uint64_t>() > rule.size) {
                    refuseValue(value, place, fmt::format("a whole number from 0 to {}", rule.size));
                }
                requireChoice(value, rule, place);
                return;
            case Rule::Kind::Index: visitIndex(value, rule, place); return;
            case Rule::Kind::List: visitList(value, rule, place); return;
            case Rule::Kind::Object:
            case Rule::Kind::Dictionary: visitObject(value, rule, place); return;
        }
    }

private:
    void visitIndex(Json& value, const Rule& rule, const Place& place) {
        const size_t count = listSizes_[rule.target];
        if (makeWhole(value) && value.get<uint64_t>() < count) return;
        refuseValue(value, place, fmt::format("an index into \"{}\", of which there are {}", rule.target, count));
    }

    void visitList(Json& list, const Rule& rule, const Place& place) {
        if (!list.is_array()) refuseValue(list, place, "a list");
        if (rule.size != 0 && list.size() != rule.size) refuseValue(list, place, fmt::format("{} numbers", rule.size));
        for (size_t i = 0; i < list.size(); ++i) visit(list[i], rule.parts.front(), {.parent = &place, .index = i});
    }

    void visitObject(Json& object, const Rule& rule, const Place& place) {
        if (!object.is_object()) refuseValue(object, place, "an object");
        auto& members = object.get_ref<Json::object_t&>();
        for (auto member = members.begin(); member != members.end();) {
            const auto part = std::ranges::find_if(rule.parts, [&](const Rule& candidate) {
                return rule.kind == Rule::Kind::Dictionary || candidate.key == member->first;
            });
            if (part == rule.parts.end() || member->second.is_null()) {
                member = members.erase(member);
            } else {
                visit(member->second, *part, {.parent = &place, .key = member->first});
                ++member;
            }
        }
        for (const Rule& part : rule.parts) {
            if (part.required && !object.contains(part.key)) refuse("{} has no \"{}\"", place.text(), part.key);
        }
    }

    std::map<std::string_view, size_t> listSizes_;
};

}  // namespace

void conform(Json& root) {
    Conformer(root).visit(root, schema(), {});
}

}  // namespace raygauge::gltf
