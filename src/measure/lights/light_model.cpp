#include "measure/lights/light_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <numeric>

namespace raygauge {
namespace {

constexpr uint32_t shellCount = LightSamples::shellsPerLight;

/// Without edges, FLIP is about 0.0575 times the colour difference to the power of 0.7. Being concave, that would heap
/// the error where the points are few. Rounding its cusp spreads the error, which holds better in other views.
glm::vec3 flipGradient(const glm::vec3& difference) {
    constexpr float rounding = 2.0F;
    return 0.0575F * 0.7F * std::pow(glm::dot(difference, difference) + rounding * rounding, 0.35F - 1) * difference;
}

/// One number that is being optimized, by Adam (Kingma and Ba, 2015).
struct Unknown {
    float value = 0.0F;
    float slope = 0.0F;  // running means
    float squaredSlope = 0.0F;

    void descend(float gradient, float stride) {
        slope = glm::mix(slope, gradient, 0.2F);
        squaredSlope = glm::mix(squaredSlope, gradient * gradient, 0.05F);
        if (squaredSlope > 0) value -= stride * slope / std::sqrt(squaredSlope);
    }
};

/// What a lamp does in each shell, under some range and falloff.
struct Response {
    std::array<float, shellCount> attenuation{};  ///< Times `gain`.
    float gain = 1.0F;                            ///< On the authored intensity.
    float rays = 0.0F;
};

class Descent {
public:
    Descent(const LightSamples& samples, const Lighting& authored, const Falloff& falloff, float share)
        : samples_(&samples), authored_(&authored), falloff_(falloff), responses_(samples.lamps.size()) {
        for (const LightSamples::Lamp& lamp : samples.lamps) {
            unknowns_.push_back({.logRange = {std::log(lamp.reach * share)}});
            for (uint32_t shell = 0; shell < shellCount; ++shell) {
                before_.push_back(
                    attenuation(authored.falloff, authored.lights[lamp.light], lamp.radius(shell + 0.5F)));
            }
        }
        const glm::vec3 unit =
            glm::clamp(glm::vec3(falloff.alpha, falloff.beta, falloff.gamma / falloff.beta), 1e-4F, 0.999F);
        for (int axis = 0; axis < 3; ++axis) shape_.at(axis).value = std::log(unit[axis] / (1 - unit[axis]));
    }

    /// Without a penalty, only the intensities change.
    Lighting run(std::optional<float> penalty) {
        constexpr int steps = 160;
        for (int step = 0; step < steps; ++step) {
            const float remaining = 1 - static_cast<float>(step) / steps;
            const float stride = 0.05F * remaining * remaining;
            findErrorSlopes();
            if (penalty && falloff_.curve != FalloffCurve::Gltf) reshape(*penalty, 4 * stride);
            for (size_t lamp = 0; lamp < unknowns_.size(); ++lamp) adjust(lamp, penalty, stride);
        }

        Lighting lighting{authored_->lights, falloff_};
        for (size_t lamp = 0; lamp < unknowns_.size(); ++lamp) {
            const LightSamples::Lamp& sampled = samples_->lamps[lamp];
            Light& light = lighting.lights[sampled.light];
            light.range = std::exp(unknowns_[lamp].logRange.value);
            light.intensity *= respond(lamp, falloff_).gain;
        }
        return lighting;
    }

private:
    struct LampUnknowns {
        Unknown logRange;
        Unknown logBoost;  ///< Over the intensity that fits the lamp alone, which follows the range and the falloff.
    };

    static constexpr float nudge = 0.02F;

    [[nodiscard]] Response respond(size_t lamp, const Falloff& falloff, float logStretch = 0.0F) const {
        const LightSamples::Lamp& sampled = samples_->lamps[lamp];
        const float range = std::exp(unknowns_[lamp].logRange.value + logStretch);
        const Light& original = authored_->lights[sampled.light];
        const Light light{.color = original.color, .intensity = original.intensity, .range = range};
        Response response;
        double overlap = 0.0;
        double norm = 0.0;
        for (uint32_t index = 0; index < shellCount && sampled.radius(index) < range; ++index) {
            const LightSamples::Shell& shell = samples_->shells[lamp * shellCount + index];
            const float inner = sampled.radius(index);
            const float covered = std::min((range - inner) / (sampled.radius(index + 1) - inner), 1.0F);
            const float after = covered * attenuation(falloff, light, std::min(sampled.radius(index + 0.5F), range));
            response.attenuation.at(index) = after;
            response.rays += covered * shell.rays;
            overlap += double{shell.sensitivity} * after * before_[lamp * shellCount + index];
            norm += double{shell.sensitivity} * after * after;
        }
        response.gain = std::exp(unknowns_[lamp].logBoost.value) * static_cast<float>(norm > 0 ? overlap / norm : 1);
        for (float& value : response.attenuation) value *= response.gain;
        return response;
    }

    /// How the mean error changes with each shell's attenuation.
    void findErrorSlopes() {
        std::vector<float> change(before_.size());
        for (size_t lamp = 0; lamp < responses_.size(); ++lamp) {
            responses_[lamp] = respond(lamp, falloff_);
            for (uint32_t shell = 0; shell < shellCount; ++shell) {
                change[lamp * shellCount + shell] =
                    responses_[lamp].attenuation.at(shell) - before_[lamp * shellCount + shell];
            }
        }
        errorSlopes_.assign(before_.size(), 0.0F);
        for (const std::vector<LightSamples::Contribution>& contributions : samples_->points) {
            glm::vec3 difference(0.0F);
            for (const auto& [shell, effect] : contributions) difference += effect * change[shell];
            const glm::vec3 slope = flipGradient(difference) / static_cast<float>(samples_->points.size());
            for (const auto& [shell, effect] : contributions) errorSlopes_[shell] += glm::dot(slope, effect);
        }
    }

    /// To first order, and up to a constant.
    [[nodiscard]] float cost(size_t lamp, const Response& response, float penalty) const {
        return std::inner_product(response.attenuation.begin(), response.attenuation.end(),
                                  &errorSlopes_[lamp * shellCount], penalty * response.rays);
    }

    void adjust(size_t lamp, std::optional<float> penalty, float stride) {
        auto& [logRange, logBoost] = unknowns_[lamp];
        if (penalty) {
            const float longer = cost(lamp, respond(lamp, falloff_, nudge), *penalty);
            const float shorter = cost(lamp, respond(lamp, falloff_, -nudge), *penalty);
            logRange.descend(longer - shorter, stride);
            const LightSamples::Lamp& sampled = samples_->lamps[lamp];
            const float longest = authored_->lights[sampled.light].range.value_or(4 * sampled.reach);
            logRange.value = std::clamp(logRange.value, std::log(sampled.radius(4)), std::log(longest));
        }
        logBoost.descend(cost(lamp, responses_[lamp], 0), stride);
        logBoost.value = std::clamp(logBoost.value, -1.0F, 1.0F);
    }

    /// The plateau's alpha, beta and gamma / beta are the logistics of the shape's three numbers.
    [[nodiscard]] Falloff shaped(int axis = 0, float shift = 0.0F) const {
        glm::vec3 place(shape_[0].value, shape_[1].value, shape_[2].value);
        place[axis] += shift;
        const glm::vec3 unit = 1.0F / (1.0F + glm::exp(-glm::clamp(place, -9.0F, 9.0F)));
        return {.curve = falloff_.curve, .alpha = unit.x, .beta = unit.y, .gamma = unit.y * unit.z};
    }

    void reshape(float penalty, float stride) {
        const size_t skip = unknowns_.size() / 64 + 1;  // a sample of the lamps settles three numbers well enough
        for (int axis = 0; axis < 3; ++axis) {
            const Falloff more = shaped(axis, nudge);
            const Falloff less = shaped(axis, -nudge);
            float gradient = 0.0F;
            for (size_t lamp = 0; lamp < unknowns_.size(); lamp += skip) {
                gradient += cost(lamp, respond(lamp, more), penalty) - cost(lamp, respond(lamp, less), penalty);
            }
            shape_.at(axis).descend(gradient, stride);
        }
        falloff_ = shaped();
    }

    const LightSamples* samples_;
    const Lighting* authored_;
    Falloff falloff_;
    std::array<Unknown, 3> shape_;
    std::vector<LampUnknowns> unknowns_;
    std::vector<Response> responses_;
    std::vector<float> before_;  // these two by shell
    std::vector<float> errorSlopes_;
};

}  // namespace

LightModel::LightModel(const Scene& scene, std::span<const Shot> shots, const Settings& settings, float exposure)
    : authored_{scene.lights, scene.falloff} {
    const Pose pose(scene, shots.front().time);
    std::vector<View> views;
    for (const Shot& shot : shots) views.push_back(shot.viewIn(pose));
    samples_ = sampleLights(pose, views, static_cast<double>(settings.width) / settings.height, exposure);
}

Lighting LightModel::fit(FalloffCurve curve, double penalty) const {
    constexpr Falloff likeInverseSquare{.alpha = 0.02F, .beta = 0.5F, .gamma = 0.003F};
    Falloff start = authored_.falloff.curve == FalloffCurve::Gltf ? likeInverseSquare : authored_.falloff;
    start.curve = curve;
    return Descent(samples_, authored_, curve == FalloffCurve::Gltf ? Falloff{} : start, 1).run(penalty);
}

Lighting LightModel::shortened(const Falloff& falloff, float share) const {
    return Descent(samples_, authored_, falloff, share).run(std::nullopt);
}

}  // namespace raygauge
