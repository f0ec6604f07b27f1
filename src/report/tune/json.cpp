#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "measure/tune/tune_words.hpp"
#include "report/tune/formats.hpp"

namespace raygauge {
namespace {

/// Null in every field for no result.
Json summaryJson(const Json& results, std::optional<size_t> index) {
    Json json;
    for (const char* key : {"technique", "flip", "frame_ms", "gpu_bytes"})
        json[key] = index ? results[*index][key] : Json();
    if (index) json["frame_ms"].erase("samples");
    return json;
}

Json tierJson(const Tuning& tuning, const Tier& tier, const Json& results) {
    const auto fastest = static_cast<size_t>(&fastestResult(tuning) - tuning.results().data());
    Json json{{"budget_ms", tier.budgetMs}, {"name", tier.result ? Json(tierName(tier)) : Json()}};
    json.update(summaryJson(results, tier.result));
    json["next"] = tier.next ? summaryJson(results, tier.next) : Json();
    json["fastest"] = tier.result ? Json() : summaryJson(results, fastest);
    json["note"] = nextStepInWords(tuning, tier);
    return json;
}

}  // namespace

std::string toJson(const Tuning& tuning) {
    Json json = reportJson(tuning.comparison.report);
    const Json results = json["results"];
    for (const char* ofOneBudget : {"budget_ms", "recommended", "tied"}) json.erase(ofOneBudget);
    json["answer"] = answer(tuning);
    json["tiers"] = json["front"] = json["trials"] = Json::array();
    for (const Tier& tier : tuning.tiers) json["tiers"].push_back(tierJson(tuning, tier, results));
    for (const size_t index : tuning.front) json["front"].push_back(results[index]);
    json["tried"] = tuning.tried.size();
    for (const TriedTechnique& each : tuning.tried) {
        json["trials"].push_back(
            {{"technique", each.spelling}, {"frame_ms", each.frameMs}, {"flip", each.flip}, {"views", each.views}});
    }
    json["confirmed"] = tuning.confirmed;
    json["seconds"] = tuning.seconds;
    json["budget_bytes"] = tuning.budgetBytes ? Json(*tuning.budgetBytes) : Json();
    json["fixed"] = fieldsJson(tuning.fixed);
    json["searched"] = Json::object();
    for (const auto& [name, values] : tuning.searched) json["searched"][name] = values;
    json["idle"] = tuning.idle;
    return dump(json);
}

}  // namespace raygauge
