include(${PROJECT_SOURCE_DIR}/cmake/version.cmake)

add_executable(spume
    check.cpp
    console.cpp
    doctor.cpp
    main.cpp
    run.cpp
    scene_options.cpp
    version.cpp)
target_link_libraries(spume PRIVATE spume_backends CLI11::CLI11)

include(GNUInstallDirs)
install(TARGETS spume)
