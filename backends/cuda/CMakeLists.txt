target_sources(spume_backends PRIVATE diagnosis.cpp library.cpp)
if(NOT SPUME_HAS_CUDA)
    target_sources(spume_backends PRIVATE without_toolkit.cpp)
    return()
endif()

target_sources(spume_backends PRIVATE cuda_backend.cpp cufft.cpp cusparse.cpp facts.cpp page_offsets.cu runtime.cpp)
# Static, so that Spume starts on a machine with no CUDA library.
target_link_libraries(spume_backends PRIVATE CUDA::cudart_static)
list(JOIN CMAKE_CUDA_ARCHITECTURES ", " architectures)
set_source_files_properties(facts.cpp TARGET_DIRECTORY spume_backends
    PROPERTIES COMPILE_DEFINITIONS "SPUME_CUDA_ARCHITECTURES=\"${architectures}\"")

foreach(precision fp32 fp64)
    add_library(spume_cuda_${precision} OBJECT kernels.cu)
    target_link_libraries(spume_cuda_${precision} PRIVATE spume_options glm::glm)
    target_compile_definitions(spume_cuda_${precision} PRIVATE
        SPUME_VARIANT=cuda_${precision} SPUME_KERNEL_TABLE=${precision} SPUME_FP64=$<STREQUAL:${precision},fp64>)
    # Division and square root in fp32 to 2 ulp, as in Vulkan. Warning 20012 is about GLM's constructors.
    target_compile_options(spume_cuda_${precision} PRIVATE
        --prec-div=false --prec-sqrt=false --ftz=true --expt-relaxed-constexpr --diag-suppress=20012)
    target_sources(spume_backends PRIVATE $<TARGET_OBJECTS:spume_cuda_${precision}>)
endforeach()
