target_sources(spume_sim PRIVATE
    body.cpp
    box_walls.cpp
    column.cpp
    estimate.cpp
    fluid.cpp
    fluid_sites.cpp
    free_surface.cpp
    geometry.cpp
    layout.cpp
    mesh_walls.cpp
    packing.cpp
    polygon_walls.cpp
    round_walls.cpp
    ruler.cpp
    surface.cpp
    walls.cpp
    warnings.cpp)
