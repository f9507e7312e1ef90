target_sources(spume_tests PRIVATE fluid_test.cpp mending_test.cpp walls_test.cpp)
