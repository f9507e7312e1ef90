target_sources(spume_tests PRIVATE mesh_samples.cpp mutation_test.cpp readers.cpp)

# It links only with the preset `fuzz`.
add_executable(spume_fuzz EXCLUDE_FROM_ALL fuzzer.cpp mesh_samples.cpp readers.cpp)
target_link_libraries(spume_fuzz PRIVATE spume_api)
target_compile_definitions(spume_fuzz PRIVATE SPUME_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(spume_fuzz PRIVATE -fsanitize=fuzzer)
