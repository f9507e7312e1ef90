target_sources(spume_tests PRIVATE mutation_test.cpp readers.cpp)
