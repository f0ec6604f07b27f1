#include "report/older_reports.hpp"

#include <algorithm>

#include "raygauge/names.hpp"
#include "report/settings_table.hpp"

namespace raygauge {

void completeFirstVersion(Report& report) {
    Run& run = report.run;
    const auto typed = [&](std::string_view flag) { return run.command.find(flag) != std::string::npos; };
    if (!typed(" --exposure")) run.automatic.emplace_back("exposure");
    if (!typed(" --eye") && !typed(" --target")) run.automatic.insert(run.automatic.end(), {"eye", "direction"});

    run.settings.push_back({"reference", word(ReferenceKind::Sharp)});  // so that `diff` refuses a soft one

    // It drew as the defaults of the newer options do, apart from those that are left to the device.
    for (const OptionRow& option : flagOptions()) {
        if (option.unsetWord != "auto" && std::ranges::count(run.settings, option.key(), &Field::name) == 0)
            run.settings.push_back({option.key(), option.get({})});
    }

    Settings settings = settingsFromFields(flagOptions(), run.settings);
    settings.film = FilmFormat::Rgba32F;  // it had no other
    for (Result& result : report.results) {
        const std::optional<Technique> preset = presetOf(result);
        if (!preset) continue;
        result.spelling = result.label;
        result.settings = settingsInEffect(*preset, settings);
    }
}

}  // namespace raygauge
