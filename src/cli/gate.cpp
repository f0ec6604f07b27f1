#include "cli/gate.hpp"

#include "base/require.hpp"
#include "cli/values.hpp"

namespace raygauge::cli {
namespace {

/// A bare 5 could mean 5% or 500%, and the second would pass everything.
double parseTolerance(std::string_view text) {
    if (text.ends_with('%')) return parseNumber(text.substr(0, text.size() - 1), 0, 1e6) / 100;
    const double share = parseNumber(text, 0, 1e4);
    require(share < 1, "write {:g}% or {:g} for {:g} percent", share, share / 100, share);
    return share;
}

}  // namespace

Option toleranceOption(DiffOptions& options) {
    return {"tolerance", "PERCENT%|SHARE", "How much worse is still fine (5%)",
            [&](std::string_view text) { options.tolerance = parseTolerance(text); }};
}

Option allowOption(DiffOptions& options) {
    return {"allow", "FIELD,FIELD", "Accept runs that differ in these, such as device.driver",
            [&](std::string_view list) {
                for (const std::string_view item : split(list)) options.allowed.emplace_back(item);
            }};
}

Option noTimesOption(bool& noTimes) {
    return switchOption("no-times", "Do not judge times, on a machine that is shared or has no GPU", noTimes);
}

}  // namespace raygauge::cli
