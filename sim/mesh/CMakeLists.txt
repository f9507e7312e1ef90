target_sources(spume_sim PRIVATE
    facet_tree.cpp
    model.cpp
    parts.cpp
    obj.cpp
    read.cpp
    sides.cpp
    weld.cpp)
