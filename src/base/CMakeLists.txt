raygauge_add_module(base glm::glm fmt::fmt Threads::Threads)
