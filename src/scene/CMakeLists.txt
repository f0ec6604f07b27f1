raygauge_add_module(scene glm::glm fmt::fmt Threads::Threads)
