target_sources(spume_tests PRIVATE barrier_test.cpp carving_test.cpp fluid_test.cpp mending_test.cpp walls_test.cpp)
