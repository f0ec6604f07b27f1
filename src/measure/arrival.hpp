#pragma once

#include "raygauge/measure.hpp"

// A technique with history could win by standing still, so its picture is taken as the camera arrives at the view.
namespace raygauge {

/// How many frames the camera and the animation run up to the view, and how many more they then rest there.
inline constexpr uint32_t arrivalFrames = 30;
inline constexpr double secondsPerStep = 1.0 / 60;

/// Whether these settings give a technique a history, where they reach it. RendererInfo::hasHistory says for sure.
[[nodiscard]] inline bool asksForHistory(const Settings& settings) {
    return settings.denoise == Denoise::Temporal || settings.shadowUpdates;
}

/// The picture that a technique is graded by, which depends on no frame before this call. It leaves the pose at the
/// shot's time. With `history`, a technique that has one fills that in too.
[[nodiscard]] Image gradedPicture(Renderer& renderer, const Shot& shot, Pose& pose,
                                  std::optional<HistoryPictures>* history = nullptr);

/// Adds ImageError::still and ImageError::flicker.
void gradeHistory(const ImageGrader& grader, const HistoryPictures& history, ImageError& error);

}  // namespace raygauge
