target_sources(spume_tests PRIVATE all_pairs.cpp stages_test.cpp)
