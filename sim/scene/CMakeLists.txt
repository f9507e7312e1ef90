target_sources(spume_sim PRIVATE formula.cpp shape.cpp)
