#include "measure/tune/space.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "base/text.hpp"

namespace raygauge {
namespace {

constexpr Technique rasterPreset{Method::CubeMap, Backend::Vulkan};
constexpr std::array tracedMethods{Method::Hybrid, Method::ShadowMap, Method::Full};

/// The one most likely to be fastest comes first.
constexpr std::array tracers{Backend::Query, Backend::Compute, Backend::Pipeline};

/// Each takes the search's first tracer in place of its own.
constexpr std::array mixesInGames{
    "shadowmap-compute+occlusion=screen",
    "shadowmap-compute+reflections=screen+shadow-filter=pcss+glossy-roughness=1+occlusion=screen+denoise=spatial",
    "shadowmap-compute+glossy-roughness=1+occlusion=rays+ray-rate=quarter+denoise=temporal",
    "hybrid-compute+reflections=probes+glossy-roughness=1+occlusion=screen",
    "full-compute+glossy-roughness=1+occlusion=rays+ray-rate=half+denoise=spatial",
    "full-compute+shadow-samples=1+glossy-roughness=1+occlusion=rays+denoise=temporal"};

/// The tracer is part of a preset's name, so the table has no row for it.
const OptionRow& tracerRow() {
    static const std::array words{name(tracers[0]), name(tracers[1]), name(tracers[2])};
    static const OptionRow row{.name = "tracer", .values = WordValues{words}};
    return row;
}

bool isChoice(const OptionRow& option) {
    return option.unsetWord == "preset";
}

Value valueIn(std::span<const Field> settings, const OptionRow& option) {
    return std::ranges::find(settings, option.key(), &Field::name)->value;
}

uint8_t indexOf(const Dimension& dimension, const Value& value) {
    return static_cast<uint8_t>(std::ranges::find(dimension.values, value) - dimension.values.begin());
}

std::vector<Value> triedValues(const OptionRow& option, const Value& usual) {
    std::vector<std::string_view> typed = split(option.tried);
    const auto* words = std::get_if<WordValues>(&option.values);
    if (typed.empty() && words != nullptr) typed.assign(words->words.begin(), words->words.end());
    std::vector<Value> values;
    values.reserve(typed.size() + 1);
    for (const std::string_view text : typed) values.push_back(option.parse(text));
    if (std::ranges::count(values, usual) == 0) values.push_back(usual);
    // A number that is left unset means no limit, so it goes last.
    if (words == nullptr)
        std::ranges::sort(values, {}, [](const Value& value) { return std::pair(value == Value(), value); });
    return values;
}

}  // namespace

Field parseFixed(std::string_view text) {
    const size_t equals = text.find('=');
    require(equals != std::string_view::npos, "'{}' is not OPTION=VALUE, such as shadows=maps", text);
    const std::string_view name = text.substr(0, equals);
    const OptionRow& option = spells(name, tracerRow().name) ? tracerRow() : overrideOption(name);
    Value value = within(option.name, [&] { return option.parse(text.substr(equals + 1)); });
    require(!isChoice(option) || value != Value(), "{}: no preset is named here, so give a value", option.name);
    return {std::string(option.name), std::move(value)};
}

double Dimension::distance(uint8_t a, uint8_t b) const {
    if (a == b) return 0.0;
    if (std::holds_alternative<WordValues>(option->values)) return 1.0;
    return std::abs(a - b) / static_cast<double>(values.size() - 1);
}

Space::Space(const Bench& bench, const SceneTraits& scene, const Settings& defaults, std::span<const Field> fixed)
    : scene_(scene), defaults_(defaults) {
    addTracer(bench, fixed);
    for (const OptionRow& option : overrideOptions()) addOption(option, fixed);
    dropIdleValues();
    for (size_t index = 0; index < dimensions_.size(); ++index) {
        if (dimensions_[index].values.size() > 1) free_.push_back(index);
    }
    findPresets();
}

void Space::addTracer(const Bench& bench, std::span<const Field> fixed) {
    const auto given = std::ranges::find(fixed, tracerRow().name, &Field::name);
    Dimension dimension{.option = &tracerRow(), .fixed = given != fixed.end()};
    std::string reason;
    for (const Backend tracer : tracers) {
        const Value word = std::string(name(tracer));
        if (dimension.fixed && given->value != word) continue;
        const std::optional<std::string> lack = bench.whyUnsupported({Method::Hybrid, tracer});
        if (lack) reason = fmt::format("{} cannot trace by {}: {}", bench.device.name, name(tracer), *lack);
        if (!lack) dimension.values.push_back(word);
    }
    if (dimension.values.empty()) throw UnsupportedError(reason);
    dimensions_.push_back(std::move(dimension));
}

void Space::addOption(const OptionRow& option, std::span<const Field> fixed) {
    if (const auto given = std::ranges::find(fixed, option.name, &Field::name); given != fixed.end()) {
        dimensions_.push_back({&option, {given->value}, 0, true});
        return;
    }
    const Value usual = valueIn(settingsInEffect({Method::Hybrid, Backend::Compute}, defaults_), option);
    Dimension& dimension = dimensions_.emplace_back(Dimension{&option, triedValues(option, usual)});
    dimension.usual = indexOf(dimension, option.idleValue.empty() ? usual : option.parse(option.idleValue));
}

/// An option is idle if it does not matter at any of its values, whichever one other option changes.
void Space::dropIdleValues() {
    Point usual;
    for (const Dimension& dimension : dimensions_) usual.push_back(dimension.usual);
    std::vector<Settings> variants{settingsAt(usual)};
    for (const Dimension& dimension : std::span(dimensions_).subspan(1)) {
        for (const Value& value : dimension.values) {
            Settings variant = variants.front();
            dimension.option->set(variant, value);
            variants.push_back(variant);
        }
    }
    for (Dimension& dimension : dimensions_) {
        const auto matters = dimension.option->matters;
        if (matters == nullptr || dimension.values.size() == 1) continue;
        const auto mattersAtOtherValue = [&](Settings settings) {
            return std::ranges::any_of(dimension.values, [&](const Value& value) {
                dimension.option->set(settings, value);
                return value != dimension.values[dimension.usual] && matters(scene_, settings);
            });
        };
        if (std::ranges::any_of(variants, mattersAtOtherValue)) continue;
        idle_.emplace_back(dimension.option->name);
        dimension = {dimension.option, {dimension.values[dimension.usual]}};
    }
}

Point Space::pointOf(const Candidate& candidate) const {
    const std::vector<Field> settings = settingsInEffect(candidate.preset, candidate.applyTo(defaults_));
    Point point(1, 0);
    for (const Dimension& dimension : std::span(dimensions_).subspan(1))
        point.push_back(dimension.values.size() > 1 ? indexOf(dimension, valueIn(settings, *dimension.option)) : 0);
    return point;
}

std::vector<Point> Space::shippedMixes() const {
    std::vector<Point> mixes;
    for (const char* spelling : mixesInGames) {
        const std::optional<Point>& mix = canonical(pointOf(parseCandidate(spelling)));
        if (mix && std::ranges::count(presets_, *mix) + std::ranges::count(mixes, *mix) == 0) mixes.push_back(*mix);
    }
    return mixes;
}

void Space::findPresets() {
    std::vector<Point> starts;
    for (const Method method : {Method::ShadowMap, Method::Full, Method::CubeMap, Method::Hybrid}) {
        const std::optional<Point>& found =
            canonical(starts.emplace_back(pointOf(candidateOf({method, Backend::Compute}))));
        if (found && std::ranges::count(presets_, *found) == 0) presets_.push_back(*found);
    }
    // The fixed options may rule out the presets, and yet leave something near one.
    for (const Point& start : starts) {
        if (presets_.empty()) presets_ = neighbours(start);
    }
    if (!presets_.empty()) return;
    within("nothing can be drawn with the fixed options", [&] {
        const Candidate candidate = candidateAt(starts.front());
        validate(candidate);
        validate(candidate.applyTo(defaults_));
    });
}

Settings Space::settingsAt(const Point& point) const {
    Settings settings = defaults_;
    for (size_t index = 1; index < point.size(); ++index)
        dimensions_[index].option->set(settings, dimensions_[index].values[point[index]]);
    return settings;
}

Technique Space::presetAt(const Point& point, const Settings& settings) const {
    if (!choicesOf(rasterPreset, settings).tracesRays()) return rasterPreset;
    const auto tracer = std::get<std::string>(dimensions_.front().values[point.front()]);
    return {Method::Hybrid, *std::ranges::find(tracers, tracer, [](Backend backend) { return name(backend); })};
}

Point Space::withoutIdleValues(Point point) const {
    // Putting one option back can leave another idle: without mirrors there are no probes to have a size.
    for (Point last; point != last;) {
        last = point;
        const Settings settings = settingsAt(point);
        const Technique preset = presetAt(point, settings);
        const Choices choices = choicesOf(preset, settings);
        if (!choices.tracesRays()) point.front() = 0;
        for (const size_t index : free_) {
            if (index == 0) continue;
            const OptionRow& option = *dimensions_[index].option;
            const bool matters = option.matters == nullptr || option.matters(scene_, settings);
            if (!matters || !option.affects(preset, settings)) point[index] = dimensions_[index].usual;
        }
    }
    return point;
}

const std::optional<Point>& Space::canonical(const Point& point) const {
    const auto [entry, isNew] = canonical_.try_emplace(point);
    if (!isNew) return entry->second;
    const Point plain = withoutIdleValues(point);
    if (plain != point) return entry->second = canonical(plain);
    try {
        const Settings settings = settingsAt(point);
        validate(presetAt(point, settings), settings);
        validate(candidateAt(point));
        entry->second = point;
    } catch (const InputError&) {
        entry->second.reset();  // such as a forward pass that traces through the pipeline
    }
    return entry->second;
}

Candidate Space::candidateAt(const Point& point) const {
    const auto under = [&](Technique preset) {
        Candidate candidate = candidateOf(preset);
        const std::vector<Field> usual = settingsInEffect(preset, defaults_);
        for (size_t index = 1; index < point.size(); ++index) {
            const OptionRow& option = *dimensions_[index].option;
            const Value& value = dimensions_[index].values[point[index]];
            // What the device would choose is spelled out once it is fixed, since another device might not.
            const bool pinned = dimensions_[index].fixed && !isChoice(option) && value != option.get({});
            if (pinned || (value != valueIn(usual, option) && value != option.get({})))
                candidate.set(option.name, value);
        }
        candidate.name = candidate.spelling();
        return candidate;
    };
    const Technique preset = presetAt(point, settingsAt(point));
    if (preset == rasterPreset) return under(preset);
    std::vector<Candidate> spellings;
    spellings.reserve(tracedMethods.size());
    for (const Method method : tracedMethods) spellings.push_back(under({method, preset.backend}));
    return std::ranges::min(spellings, {}, [](const Candidate& each) { return each.overrides.size(); });
}

std::vector<Point> Space::neighbours(const Point& point) const {
    std::vector<Point> found;
    for (const size_t index : free_) {
        Point changed = point;
        for (changed[index] = 0; changed[index] < dimensions_[index].values.size(); ++changed[index]) {
            const std::optional<Point>& neighbour = canonical(changed);
            if (neighbour && *neighbour != point) found.push_back(*neighbour);
        }
    }
    return found;
}

std::optional<Point> Space::mutated(Point point, size_t changes, std::mt19937& random) const {
    for (size_t change = 0; change < changes && !free_.empty(); ++change) {
        const size_t index = free_[random() % free_.size()];
        point[index] = static_cast<uint8_t>(random() % dimensions_[index].values.size());
    }
    return canonical(point);
}

std::vector<SearchedOption> Space::searched() const {
    std::vector<SearchedOption> options;
    for (const size_t index : free_) {
        const OptionRow& option = *dimensions_[index].option;
        SearchedOption& searched = options.emplace_back(SearchedOption{std::string(option.name)});
        for (const Value& value : dimensions_[index].values) searched.values.push_back(option.format(value));
    }
    return options;
}

}  // namespace raygauge
