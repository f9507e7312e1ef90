target_sources(spume_sim PRIVATE
    field_spectrum.cpp
    host_transform.cpp
    power.cpp
    power_map.cpp
    probe_spectrum.cpp
    short_time.cpp
    time_base.cpp
    transform.cpp
    workflow.cpp)
target_include_directories(spume_sim SYSTEM PRIVATE ${KISSFFT_INCLUDE_DIR})
