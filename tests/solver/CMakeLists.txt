target_sources(spume_tests PRIVATE
    ../support/mesh_files.cpp ../support/simulations.cpp brute_force.cpp
    agreement_test.cpp air_test.cpp bodies_test.cpp capillarity_test.cpp choice_test.cpp cloud_test.cpp contexts_test.cpp flows_test.cpp
    hard_scenes_test.cpp implicit_test.cpp invariance_test.cpp known_answers_test.cpp links_test.cpp materials_test.cpp mixture_test.cpp openings_test.cpp passes_test.cpp
    periodic_test.cpp planning_test.cpp reservoirs_and_pumps_test.cpp rigid_test.cpp sealed_test.cpp shifting_test.cpp solids_test.cpp sparse_grid_test.cpp surfaces_and_heat_test.cpp terms_test.cpp)
