target_sources(spume_sim PRIVATE
    facet_tree.cpp
    model.cpp
    parts.cpp
    read.cpp
    sides.cpp
    weld.cpp)
