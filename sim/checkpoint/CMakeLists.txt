target_sources(spume_sim PRIVATE archive.cpp files.cpp same_scene.cpp state.cpp)
