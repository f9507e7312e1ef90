spume_passes(
    passes/begin_leg.h
    passes/begin_step.h
    passes/wall_pressure.h
    passes/kick.h
    passes/drift.h
    passes/drift_inviscid.h
    passes/stir.h
    passes/report.h
    passes/snapshot.h
    passes/evaluate.h
    neighbours/passes/count_cells.h
    neighbours/passes/sum_tiles.h
    neighbours/passes/scan_tiles.h
    neighbours/passes/fill_cells.h
    neighbours/passes/sort_particles.h
    neighbours/passes/settle_groups.h
    neighbours/passes/build_lists.h
    diagnostics/passes/measure.h
    diagnostics/passes/fold_readings.h
    diagnostics/passes/vorticity.h
    diagnostics/passes/pack_cloud.h
    diagnostics/passes/stream_copy.h
    diagnostics/passes/chain_arithmetic.h)

add_library(spume_sim STATIC
    cloud_packer.cpp
    device_memory.cpp
    device_state.cpp
    diagnostics/arithmetic.cpp
    diagnostics/ceilings.cpp
    diagnostics/gauges.cpp
    diagnostics/pass_work.cpp
    fit.cpp
    neighbours/search.cpp
    platform.cpp
    recorder.cpp
    replay.cpp
    room.cpp
    round_numbers.cpp
    schemes/explicit_scheme.cpp
    simulation.cpp
    snapshot.cpp
    submitter.cpp
    timetable.cpp
    units.cpp)
add_subdirectory(geometry)
add_subdirectory(io)
add_subdirectory(scene)

target_link_libraries(spume_sim
    PUBLIC spume_options glm::glm fmt::fmt
    PRIVATE ${SPUME_YAML_TARGET} nlohmann_json::nlohmann_json
        ${MUPARSER_LIBRARY} pugixml::pugixml Threads::Threads ${CMAKE_DL_LIBS})
