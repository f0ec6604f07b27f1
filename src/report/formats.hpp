#pragma once

#include <map>
#include <span>
#include <string>

#include "raygauge/report.hpp"

namespace raygauge {

/// Rises only when a field changes its meaning or goes away. Readers ignore fields that they do not know.
inline constexpr int reportSchema = 1;

/// Throws InputError, naming the place and the cause.
[[nodiscard]] Report parseReport(std::string_view text);
/// Whether this is the JSON file of a comparison, a study or a soak that ran to its end.
[[nodiscard]] bool holdsFinishedRun(const std::filesystem::path& file);
/// Whether a report names a picture in its own folder, as it must, so that it cannot draw other files into a page.
[[nodiscard]] bool isPictureName(std::string_view name);

[[nodiscard]] std::string toJson(const Report& report);
[[nodiscard]] std::string toJson(const Study& study);
[[nodiscard]] std::string toJson(const Soak& soak);

[[nodiscard]] std::string toCsv(std::span<const Report> reports);
[[nodiscard]] std::string toCsv(const Study& study);
[[nodiscard]] std::string toCsv(const Soak& soak);

/// For each of a report's pictures that exists, its address on the page, by file name.
using PictureUrls = std::map<std::string, std::string>;

/// `pictures` has an entry for each report. `preface` is markup that opens the page.
[[nodiscard]] std::string toHtml(std::span<const Report> reports, std::span<const PictureUrls> pictures,
                                 std::string_view preface = {});
[[nodiscard]] std::string toHtml(std::span<const Study> studies);
[[nodiscard]] std::string toHtml(const Soak& soak);

/// Its text and axes take the colour of the page around it; as a file, it is dark on white.
[[nodiscard]] std::string toSvg(const Plot& plot);

/// The same colour as a plot's series of this number, for CSS.
[[nodiscard]] std::string_view seriesColor(size_t index);

}  // namespace raygauge
