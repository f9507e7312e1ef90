include(${PROJECT_SOURCE_DIR}/cmake/version.cmake)

add_executable(spume
    bench/bench.cpp
    bench/chart.cpp
    bench/csv.cpp
    bench/distance.cpp
    bench/json.cpp
    bench/measure.cpp
    bench/options.cpp
    bench/results.cpp
    bench/span.cpp
    bench/svg.cpp
    bench/table.cpp
    check.cpp
    console.cpp
    doctor.cpp
    main.cpp
    run.cpp
    scene_options.cpp
    version.cpp)
target_link_libraries(spume PRIVATE spume_backends CLI11::CLI11 nlohmann_json::nlohmann_json)

include(GNUInstallDirs)
install(TARGETS spume)
