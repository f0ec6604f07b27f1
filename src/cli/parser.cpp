#include "cli/parser.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "base/require.hpp"
#include "cli/config.hpp"
#include "cli/console.hpp"
#include "cli/techniques.hpp"
#include "raygauge/error.hpp"

namespace raygauge::cli {
namespace {

constexpr size_t helpColumn = 42;  // where an option's description starts

std::string spelled(const Option& option) {
    return option.positional() ? option.name : "--" + option.name;
}

/// CLI11 only splits the arguments and prints help. Each option reads its own value.
void declare(CLI::App& program, const Command& command) {
    CLI::App& app = *program.add_subcommand(command.name, command.summary);
    for (const Option& option : command.options) {
        const std::string names = (option.name == "output" ? "-o," : "") + spelled(option);
        const std::string help = option.help + (option.required && !option.positional() ? " (required)" : "");
        const bool isSwitch = option.placeholder.empty() && !option.positional();
        CLI::Option* declared = isSwitch ? app.add_flag(names, help) : app.add_option(names)->description(help);
        declared->group(option.group)->option_text(option.placeholder.empty() ? " " : option.placeholder)->take_all();
        if (!option.positional()) continue;
        declared->required(option.required)->multi_option_policy(CLI::MultiOptionPolicy::Throw);
        if (option.repeats) declared->expected(1, -1)->allow_extra_args();
    }
    if (std::ranges::any_of(command.options,
                            [](const Option& option) { return option.name.starts_with("technique"); })) {
        app.footer(overrideHelp(helpColumn));
    }
    if (command.readsConfig()) {
        app.add_option("--config")->description("Read options from here first")->option_text("FILE.toml");
    }
}

std::vector<Assignment> configured(const CLI::App& app, const Command& command, std::span<const Command> commands) {
    std::vector<Assignment> all;
    for (const std::string& file : app.get_option("--config")->results()) {
        Config config = readConfig(file, command, commands);
        std::ranges::move(config.assignments, std::back_inserter(all));
        // In front, since the first of a name counts and a later file overrides an earlier one.
        command.namedTechniques->insert(command.namedTechniques->begin(), config.techniques.begin(),
                                        config.techniques.end());
        for (NamedView& view : config.views) {
            std::erase_if(*command.namedViews, [&](const NamedView& earlier) { return earlier.name == view.name; });
            command.namedViews->push_back(std::move(view));
        }
    }
    return all;
}

bool displaces(const Option& typed, const Option& other) {
    return &typed == &other || std::ranges::count(typed.alternatives, other.name) > 0 ||
           std::ranges::count(other.alternatives, typed.name) > 0;
}

/// The config files' values that nothing typed has displaced, and then the typed ones.
std::vector<Assignment> assignments(const CLI::App& app, const Command& command, std::span<const Command> commands) {
    std::vector<Assignment> all =
        command.readsConfig() ? configured(app, command, commands) : std::vector<Assignment>();
    std::vector<Assignment> typed;
    for (const Option& option : command.options) {
        for (const std::string& value : app.get_option(spelled(option))->results()) {
            std::erase_if(all, [&](const Assignment& each) { return displaces(option, *each.option); });
            typed.push_back({&option, value, spelled(option)});
        }
    }
    std::ranges::move(typed, std::back_inserter(all));
    return all;
}

void assign(const Command& command, std::span<const Assignment> all) {
    const auto isGiven = [&](const std::string& name) {
        return std::ranges::any_of(all, [&](const Assignment& each) { return each.option->name == name; });
    };
    for (const Assignment& assignment : all) {
        const Option& option = *assignment.option;
        if (option.needs.empty() || isGiven(option.needs)) {
            within(assignment.origin, [&] { option.set(assignment.value); });
        } else {
            require(assignment.shared, "{} needs --{}", assignment.origin, option.needs);
        }
    }
    for (const Option& option : command.options) {
        if (!option.required || isGiven(option.name)) continue;
        throw InputError(fmt::format("{} needs {} {}", command.name, spelled(option), option.placeholder));
    }
}

}  // namespace

const Command* parseArguments(std::span<char*> arguments, std::span<const Command> commands) {
    CLI::App program("Renders a scene with ray-traced and raster techniques, and reports each one's time and error.",
                     "raygauge");
    program.set_version_flag("--version", "raygauge " RAYGAUGE_VERSION);
    program.require_subcommand(0, 1);
    program.get_formatter()->column_width(helpColumn);
    for (const Command& command : commands) declare(program, command);

    try {
        program.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::Success& request) {
        program.exit(request);
        return nullptr;
    } catch (const CLI::ParseError& error) {
        const auto chosen = program.get_subcommands();
        throw InputError(fmt::format("{}; see `raygauge {}--help`", error.what(),
                                     chosen.empty() ? "" : chosen.front()->get_name() + " "));
    }
    for (const Command& command : commands) {
        const CLI::App& app = *program.get_subcommand(command.name);
        if (!app.parsed()) continue;
        assign(command, assignments(app, command, commands));
        return &command;
    }
    printLines(program.help());
    throw InputError("name a command");
}

}  // namespace raygauge::cli
