#include "report/page.hpp"

#include <fmt/core.h>

#include "page_assets.hpp"
#include "report/formats.hpp"
#include "report/tables.hpp"

namespace raygauge {

std::string page(std::string_view title, std::string_view html) {
    return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} - Raygauge</title>
<link rel="icon" href="data:,">
<style>
{}</style>
</head>
<body>
<main>
{}</main>
<script>
{}</script>
</body>
</html>
)",
                       escaped(title), pageStyle, html, pageScript);
}

std::string headlineHtml(std::string_view topic, std::string_view headline) {
    // The first sentence is the answer; the rest qualifies it.
    const size_t stop = headline.find(". ");
    const std::string_view first = stop == std::string_view::npos ? headline : headline.substr(0, stop + 1);
    std::string html = fmt::format("<p class='topic'>{}</p>\n<h1>{}</h1>\n", escaped(topic), escaped(first));
    if (first != headline) html += fmt::format("<p class='lead'>{}</p>\n", escaped(headline.substr(stop + 2)));
    return html;
}

std::string opening(std::string_view topic, std::string_view headline, const Run& run) {
    std::string html = "<header>" + headlineHtml(topic, headline);
    html += fmt::format("<p class='quiet'>{}</p>\n", escaped(runInWords(run)));
    for (const std::string& warning : run.warnings)
        html += fmt::format("<p class='warning'>{}</p>\n", escaped(warning));
    return html + "</header>\n";
}

std::string section(std::string_view heading, std::string_view explanation, std::string_view html) {
    return fmt::format("<section><h2>{}</h2>\n<p class='quiet'>{}</p>\n{}</section>\n", escaped(heading),
                       escaped(explanation), html);
}

std::string bulletList(std::span<const std::string> lines) {
    std::string html;
    for (const std::string& line : lines) html += fmt::format("<li>{}</li>\n", escaped(line));
    return html.empty() ? html : "<ul>\n" + html + "</ul>\n";
}

std::string plotGrid(std::span<const Plot> plots) {
    std::string html = "<div class='plots'>\n";
    for (const Plot& plot : plots) html += toSvg(plot);
    return html + "</div>\n";
}

std::string wipeSection(std::string_view html) {
    constexpr std::string_view viewer = R"(<div class='controls'>
<select class='left' aria-label='Left picture'></select><select class='right' aria-label='Right picture'></select></div>
<div class='stage'><div class='layer'><img alt=''></div><div class='layer'><img alt=''></div><div class='divider'></div></div>
<div class='controls'><label>Wipe <input class='wipe' type='range' min='0' max='100' step='0.5' value='50'></label>
<label>Zoom <input class='zoom' type='range' min='0' max='4' step='0.25' value='0'></label></div>
)";
    return section("Pictures", "Drag the divider. Zoomed in, drag the picture to move it.",
                   fmt::format("{}<div hidden>{}</div>\n", viewer, html));
}

std::string definitionList(std::span<const Field> fields) {
    std::string html = "<dl>\n";
    for (const auto& [term, value] : fields) {
        if (text(value).empty()) continue;
        html += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>\n", escaped(term), escaped(text(value)));
    }
    return html + "</dl>\n";
}

std::string runSection(const Run& run) {
    std::vector<Field> fields{{"device", deviceInWords(run.device)},
                              {"driver", run.device.driver},
                              {"Vulkan", run.device.vulkanVersion},
                              {"Raygauge", run.version},
                              {"date", run.date}};
    fields.insert(fields.end(), run.settings.begin(), run.settings.end());
    const std::string command = run.command.empty() ? "" : fmt::format("<pre>{}</pre>\n", escaped(run.command));
    return section("The run", "", command + definitionList(fields));
}

}  // namespace raygauge
