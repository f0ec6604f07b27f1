#include "measure/arrival.hpp"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "measure/lights/ray_caster.hpp"
#include "measure/thumbnail.hpp"

namespace raygauge {
namespace {

constexpr double metresPerSecond = 1.5;
constexpr double degreesPerSecond = 30.0;
constexpr double runUpSeconds = (arrivalFrames - 1) * secondsPerStep;
constexpr uint32_t longestClipSide = 640;

// The camera comes from its left. Where a wall is in the way, it starts at most half way to that.
double sidewaysSpeed(const Pose& pose, const View& view) {
    const RayCaster caster(pose, RayCaster::SeeThrough::Solid);
    const auto isBlockedAt = [&](double speed) {
        return caster.blocked(view.worldFromCamera[3], -view.worldFromCamera[0], 2 * speed * runUpSeconds);
    };
    double speed = metresPerSecond;
    for (int halvings = 0; halvings < 20 && isBlockedAt(speed); ++halvings) speed /= 2;
    return speed;
}

View viewBefore(View view, double seconds, double speed) {
    glm::dmat4& placing = view.worldFromCamera;
    const glm::dvec4 eye = placing[3] - speed * seconds * placing[0];
    placing = glm::rotate(glm::dmat4(1.0), glm::radians(degreesPerSecond * seconds), {0, 1, 0}) * placing;
    placing[3] = eye;
    return view;
}

void appendToClip(Image& clip, const Image& frame) {
    const Image small = thumbnailOf(frame, longestClipSide);
    clip.width = small.width;
    clip.height += small.height;
    clip.pixels.insert(clip.pixels.end(), small.pixels.begin(), small.pixels.end());
}

void drawFrame(Renderer& renderer, const Pose& pose, const View& view) {
    renderer.submit(pose, view, {});
    renderer.finish();
}

Image arrive(Renderer& renderer, const Shot& shot, Pose& pose, Image* clip) {
    static_assert(arrivalFrames == 2 * clipFrames);
    const double speed = sidewaysSpeed(pose, shot.viewIn(pose));
    // Near its start the animation runs backwards to the view. It would otherwise wrap around, which is a cut.
    const double clock = shot.time >= runUpSeconds ? -1.0 : 1.0;
    for (uint32_t frame = 0; frame < arrivalFrames; ++frame) {
        const double secondsLeft = (arrivalFrames - 1 - frame) * secondsPerStep;
        pose.setTime(shot.time + clock * secondsLeft);
        const View view = viewBefore(shot.viewIn(pose), secondsLeft, speed);
        if (frame == 0) {
            std::ignore = renderer.render(pose, view);  // which forgets all earlier frames
        } else {
            drawFrame(renderer, pose, view);
        }
        if (clip != nullptr && frame % 2 == 1) appendToClip(*clip, renderer.image());
    }
    return renderer.image();
}

}  // namespace

Image gradedPicture(Renderer& renderer, const Shot& shot, Pose& pose, std::optional<HistoryPictures>* history) {
    pose.setTime(shot.time);
    const View view = shot.viewIn(pose);
    if (!renderer.info().hasHistory) return renderer.render(pose, view);
    if (history == nullptr) return arrive(renderer, shot, pose, nullptr);

    HistoryPictures& pictures = history->emplace();
    Image arrival = arrive(renderer, shot, pose, &pictures.clip);
    for (uint32_t frame = 1; frame < arrivalFrames; ++frame) drawFrame(renderer, pose, view);
    pictures.beforeSettled = renderer.image();
    drawFrame(renderer, pose, view);
    pictures.settled = renderer.image();
    return arrival;
}

void gradeHistory(const ImageGrader& grader, const HistoryPictures& history, ImageError& error) {
    const GradedImage settled = grader.grade(history.settled);
    error.still = settled.error.mean;
    error.flicker = mean(FlipReference(settled.picture).errorOf(toneMap(history.beforeSettled, grader.exposure())));
}

}  // namespace raygauge
