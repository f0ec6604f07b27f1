#pragma once

#include "viewer/model.hpp"

namespace raygauge::viewer {

inline constexpr float controlPanelWidth = 19.0F;  ///< In em.

/// On the left: all that the user can change. Needs a scene.
void controlPanel(Model& model);
/// Its section on lights.
void lightControls(Model& model);
/// On the right: the frame-time graph and the passes.
void timingPanel(const Model& model);
/// Over the picture: the divider, the heat scale, progress, messages and the list of keys.
void overlays(Model& model);

}  // namespace raygauge::viewer
