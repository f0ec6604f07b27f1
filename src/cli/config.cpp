#include "cli/config.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "raygauge/error.hpp"

namespace raygauge::cli {
namespace {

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
            if (option->namesFile && !value.empty() && option->namesFile(value)) value = file_->parent_path() / value;
            assignments.push_back({option, std::move(value), origin});
        }
    }

    [[nodiscard]] std::string originOf(std::string_view key, const toml::node& node) const {
        return fmt::format("{}:{}: {}", file_->string(), node.source().begin.line, key);
    }

    std::vector<Assignment> assignments;

private:
    const std::filesystem::path* file_;
    const Command* command_;
};

toml::table parseToml(const std::filesystem::path& file) {
    if (std::error_code error; !std::filesystem::is_regular_file(file, error)) {
        throw InputError(fmt::format("{}: there is no such file", file.string()));
    }
    try {
        return toml::parse_file(file.string());
    } catch (const toml::parse_error& error) {
        throw InputError(
            fmt::format("{}:{}:{}: {} (a config file is TOML in UTF-8, with text in quotes: size = \"640x360\")",
                        file.string(), error.source().begin.line, error.source().begin.column, error.description()));
    }
}

}  // namespace

std::vector<Assignment> readConfig(const std::filesystem::path& file, const Command& command,
                                   std::span<const Command> allCommands) {
    const toml::table root = parseToml(file);
    ConfigReader reader(file, command);
    for (const auto& [key, node] : root) {
        if (!node.is_table()) reader.read(key.str(), node, allCommands);
    }
    for (const auto& [heading, node] : root) {
        if (!node.is_table()) continue;
        const auto owner = std::ranges::find(allCommands, optionName(heading.str()), &Command::name);
        if (owner == allCommands.end()) {
            throw InputError(reader.originOf(heading.str(), node) +
                             ": a heading must name a command, such as [compare]");
        }
        for (const auto& [key, value] : *node.as_table()) reader.read(key.str(), value, {owner, 1});
    }
    return std::move(reader.assignments);
}

}  // namespace raygauge::cli
