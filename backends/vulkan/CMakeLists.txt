file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(spume_backends PRIVATE ${sources})
