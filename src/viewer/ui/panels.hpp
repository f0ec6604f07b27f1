#pragma once

#include "viewer/model.hpp"

namespace raygauge::viewer {

inline constexpr float controlPanelWidth = 22.0F;  ///< In em.
inline constexpr float timingPanelWidth = 16.0F;   ///< In em.

/// On the left: all that the user can change. Needs a scene.
void controlPanel(Model& model);
/// Its rows for each side's preset and spelling.
void techniqueControls(Model& model);
/// Its table of every rendering option, with a column for each side.
void optionControls(Model& model);
/// Its section on lights.
void lightControls(Model& model);
/// On the right: the frame-time graph and the passes.
void timingPanel(const Model& model);
/// Over the picture: the divider, the heat scale, progress, messages and the list of keys.
void overlays(Model& model);
/// Over everything: the box for typing a technique. Needs the model's prompt.
void techniquePrompt(Model& model);

}  // namespace raygauge::viewer
