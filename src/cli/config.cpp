#include "cli/config.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/require.hpp"
#include "cli/values.hpp"
#include "io/disk.hpp"

namespace raygauge::cli {
namespace {

constexpr std::string_view techniqueHeading = "technique";
constexpr std::string_view viewpointHeading = "viewpoint";

/// Underscores may stand for dashes, as they do in report.json.
std::string optionName(std::string_view key) {
    std::string name(key.starts_with("--") ? key.substr(2) : key);
    std::ranges::replace(name, '_', '-');
    return name;
}

const Option* findOption(const Command& command, std::string_view name) {
    const auto found = std::ranges::find(command.options, name, &Option::name);
    return found != command.options.end() && !found->positional() ? &*found : nullptr;
}

std::string scalarText(const toml::node& node, const std::string& origin) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
    if (const auto* count = node.as_integer()) return std::to_string(count->get());
    if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
    throw InputError(origin + ": the value must be text, a number, true or false, or a list of those");
}

/// As they would be typed: a list is one value with commas, unless the option repeats.
std::vector<std::string> typedValues(const toml::node& node, const Option& option, const std::string& origin) {
    const toml::array* list = node.as_array();
    if (list == nullptr) return {scalarText(node, origin)};
    std::vector<std::string> values;
    for (const toml::node& item : *list) {
        if (option.repeats || values.empty()) {
            values.push_back(scalarText(item, origin));
        } else {
            values.back() += "," + scalarText(item, origin);
        }
    }
    return values;
}

class ConfigReader {
public:
    ConfigReader(const std::filesystem::path& file, const Command& command) : file_(&file), command_(&command) {}

    /// Every key must be an option of one of the `audience`.
    void read(std::string_view key, const toml::node& node, std::span<const Command> audience) {
        const std::string name = optionName(key);
        const std::string origin = originOf(key, node);
        if (std::ranges::none_of(audience, [&](const Command& each) { return findOption(each, name) != nullptr; })) {
            throw InputError(origin + ": there is no such option");
        }
        const Option* option = findOption(*command_, name);
        if (option == nullptr || std::ranges::count(audience, command_->name, &Command::name) == 0) return;
        for (std::string& value : typedValues(node, *option, origin)) {
            const bool shared = audience.size() > 1;
            if (shared && option->takesSharedValue && !option->takesSharedValue(value)) continue;
            if (option->namesFile && !value.empty() && option->namesFile(value)) value = file_->parent_path() / value;
            config.assignments.push_back({option, std::move(value), origin, shared});
        }
    }

    void readTechnique(std::string_view name, const toml::node& node) {
        const std::string origin = originOf(fmt::format("[technique.{}]", name), node);
        const toml::table* table = node.as_table();
        require(table != nullptr, "{}: a technique needs a name in its heading, such as [technique.low]",
                originOf(name, node));
        within(origin, [&] { validateCandidateName(name); });
        const toml::node* preset = table->get("preset");
        require(preset != nullptr, "{}: it needs a preset, such as preset = \"hybrid-query\"", origin);

        const std::string presetOrigin = originOf("preset", *preset);
        const std::string spelling = scalarText(*preset, presetOrigin);
        Candidate candidate = within(presetOrigin, [&] { return parseCandidate(spelling); });
        candidate.name = name;
        for (const auto& [key, value] : *table) {
            if (&value != preset) readOverride(candidate, key.str(), value);
        }
        within(origin, [&] { validate(candidate); });
        config.techniques.push_back(std::move(candidate));
    }

    void readViewpoint(std::string_view name, const toml::node& node) {
        const std::string origin = originOf(fmt::format("[viewpoint.{}]", name), node);
        const toml::table* table = node.as_table();
        require(table != nullptr, "{}: a viewpoint needs a name in its heading, such as [viewpoint.kitchen]",
                originOf(name, node));
        require(split(name) == std::vector{name} && !spells(name, "all") && !spells(name, "auto"),
                "{}: --views could not take that name", origin);
        require(table->contains("eye") && table->contains("target"), "{}: it needs an eye and a target", origin);

        NamedView& view = config.views.emplace_back(NamedView{std::string(name)});
        for (const auto& entry : *table) {
            const std::string_view key = entry.first.str();
            const std::string place = originOf(key, entry.second);
            const std::vector<std::string> typed = typedValues(entry.second, {}, place);
            within(place, [&] {
                require(key == "eye" || key == "target" || key == "fov", "a viewpoint has only eye, target and fov");
                require(!typed.empty(), "the list is empty");
                if (key == "fov") view.fov = parseNumber(typed.front(), 0.01, 179);
                if (key != "fov") (key == "eye" ? view.eye : view.target) = parseTriple(typed.front());
            });
        }
        within(origin, [&] { return lookAt(view.eye, view.target); });
    }

    [[nodiscard]] std::string originOf(std::string_view key, const toml::node& node) const {
        return fmt::format("{}:{}: {}", file_->string(), node.source().begin.line, key);
    }

    Config config;

private:
    void readOverride(Candidate& candidate, std::string_view key, const toml::node& node) const {
        const std::string origin = originOf(key, node);
        const std::string text = scalarText(node, origin);
        within(origin, [&] {
            const OptionRow& option = overrideOption(optionName(key));
            require(std::ranges::count(candidate.overrides, option.name, &Field::name) == 0, "it is given twice");
            candidate.set(option.name, option.parse(text));
        });
    }

    const std::filesystem::path* file_;
    const Command* command_;
};

toml::table parseToml(const std::filesystem::path& file) {
    const std::string text = within(file.string(), [&] { return readFile(file); });
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const bool keyMeetsHeading = error.description().find("existing string 'technique") != std::string_view::npos;
        refuse("{}:{}:{}: {} ({})", file.string(), error.source().begin.line, error.source().begin.column,
               error.description(),
               keyMeetsHeading
                   ? "beside [technique.NAME], put technique = \"NAME\" under its command's heading, such as [render]"
                   : "a config file is TOML in UTF-8, with text in quotes: size = \"640x360\"");
    }
}

}  // namespace

Config readConfig(const std::filesystem::path& file, const Command& command, std::span<const Command> allCommands) {
    const toml::table root = parseToml(file);
    ConfigReader reader(file, command);
    for (const auto& [key, node] : root) {
        if (!node.is_table()) reader.read(key.str(), node, allCommands);
    }
    for (const auto& [heading, node] : root) {
        if (!node.is_table()) continue;
        if (heading.str() == techniqueHeading) {
            for (const auto& [name, technique] : *node.as_table()) reader.readTechnique(name.str(), technique);
            continue;
        }
        if (heading.str() == viewpointHeading) {
            for (const auto& [name, viewpoint] : *node.as_table()) reader.readViewpoint(name.str(), viewpoint);
            continue;
        }
        const auto owner = std::ranges::find(allCommands, optionName(heading.str()), &Command::name);
        if (owner == allCommands.end()) {
            throw InputError(
                reader.originOf(heading.str(), node) +
                ": a heading must name a command, such as [compare], or a technique, such as [technique.low]");
        }
        for (const auto& [key, value] : *node.as_table()) reader.read(key.str(), value, {owner, 1});
    }
    return std::move(reader.config);
}

}  // namespace raygauge::cli
