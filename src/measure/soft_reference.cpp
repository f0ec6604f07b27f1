#include "measure/soft_reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

#include "pack/frame_data.hpp"
#include "raygauge/flip.hpp"
#include "raygauge/names.hpp"

namespace raygauge {
namespace {

/// Counts of both halves together. Fewer could agree by chance.
constexpr uint32_t fewestSamples = 8;

struct Mean {
    Image image;
    uint32_t samples = 0;

    void add(const Mean& more) {
        if (samples == 0) image = Image(more.image.width, more.image.height);
        samples += more.samples;
        const float share = static_cast<float>(more.samples) / static_cast<float>(samples);
        std::ranges::transform(
            image.pixels, more.image.pixels, image.pixels.begin(),
            [&](const glm::vec4& old, const glm::vec4& added) { return glm::mix(old, added, share); });
    }
};

/// The least count from `samples` up that is a power of two, or three times one. Those are the best stratified.
uint32_t wellStratified(uint32_t samples) {
    const uint32_t power = std::bit_ceil(samples);
    return samples <= power / 4 * 3 ? power / 4 * 3 : power;
}

/// Two halves, each from a sequence of its own. The GPU keeps the mean of a batch, so pictures are read back only to
/// measure the noise.
class Sampling {
public:
    Sampling(const Bench& bench, const PreparedScene& scene, const SoftRequest& request)
        : bench_(bench), request_(request), pose_(scene.scene(), request.time) {
        Settings settings = request.settings;
        settings.samples = 1;
        settings.soft = true;
        renderer_ = bench.createRenderer(request.technique, scene, settings);
    }

    ReferencePicture run() {
        const uint32_t most = wholePixels(request_.samples.value_or(defaultMostSamples));
        expected_ = request_.samples ? most : 16 * fewestSamples;
        sampleUpTo(request_.samples ? most : wholePixels(fewestSamples));
        while (noise_ >= convergedNoiseFlip && samples() < most && !bench_.interrupted()) {
            // FLIP falls about as the root of the samples, or slower. So this guess seldom overshoots.
            const double needed = samples() * std::pow(*noise_ / convergedNoiseFlip, 2);
            expected_ = static_cast<uint32_t>(std::clamp<double>(needed, samples() + 1, most));
            sampleUpTo(std::min(wholePixels(wellStratified(std::min(expected_, 4 * samples()))), most));
        }
        const ReferenceInfo info{ReferenceKind::Soft, samples(), noise_.value_or(0), request_.technique};
        halves_[0].add(halves_[1]);
        return {std::move(halves_[0].image), info};
    }

private:
    [[nodiscard]] uint32_t samples() const { return halves_[0].samples + halves_[1].samples; }

    /// Rounds up, so that each half takes every place in the pixel equally often.
    [[nodiscard]] uint32_t wholePixels(uint32_t count) const {
        const uint32_t step = request_.settings.samples > 1 ? 2 * request_.settings.samples : 1;
        return (count + step - 1) / step * step;
    }

    void sampleUpTo(uint32_t total) {
        expected_ = std::max(expected_, total);
        addBatch(0, total - total / 2);
        addBatch(1, total / 2);
        const FlipReference first(toneMap(halves_[0].image, request_.exposure));
        noise_ = mean(first.errorOf(toneMap(halves_[1].image, request_.exposure)));
    }

    void addBatch(uint32_t sequence, uint32_t end) {
        Mean& half = halves_.at(sequence);
        const uint32_t places = request_.settings.samples;
        uint32_t drawn = 0;
        do {
            showProgress(samples() + drawn);
            const uint32_t index = half.samples + drawn;
            renderer_->submit(pose_, request_.view,
                              {.sampleOffset = sampleOffset(index % places, places),
                               .soft = {.index = index, .sequence = sequence, .kept = drawn, .only = request_.only}});
            renderer_->finish();
        } while (half.samples + ++drawn < end && !bench_.interrupted());
        half.add({renderer_->image(), drawn});
    }

    void showProgress(uint32_t done) {
        constexpr double intervalMs = 1000.0;
        constexpr size_t width = 20;
        if (done > 0 && bench_.clockMs() - shownMs_ < intervalMs) return;
        shownMs_ = bench_.clockMs();
        bench_.progress(fmt::format("Drawing {} [{:.<{}}] {} samples{}", softReferenceName(request_.only),
                                    std::string(std::min(width, width * done / expected_), '#'), width, done,
                                    noise_ ? fmt::format(", noise {:.4f}", *noise_) : ""));
    }

    const Bench& bench_;
    const SoftRequest& request_;
    Pose pose_;
    std::unique_ptr<Renderer> renderer_;
    std::array<Mean, 2> halves_;
    std::optional<double> noise_;
    uint32_t expected_ = 1;
    double shownMs_ = 0.0;
};

}  // namespace

ReferencePicture sampleSoftReference(const Bench& bench, const PreparedScene& scene, const SoftRequest& request) {
    return Sampling(bench, scene, request).run();
}

std::string softReferenceName(std::optional<Effect> only) {
    return only ? fmt::format("the soft reference of {} alone", word(*only)) : "the soft reference";
}

}  // namespace raygauge
