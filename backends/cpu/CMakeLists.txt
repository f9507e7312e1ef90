add_library(spume_cpu STATIC cpu_backend.cpp)
target_link_libraries(spume_cpu PUBLIC spume_linalg PRIVATE TBB::tbb)
target_link_libraries(spume_backends PUBLIC spume_cpu)

# Compiles the passes in both precisions for one instruction set, given its lanes in each and its flags.
function(spume_cpu_kernels name fp32_lanes fp64_lanes)
    foreach(precision fp32 fp64)
        set(variant ${name}_${precision})
        add_library(spume_cpu_${variant} OBJECT kernels.cpp)
        target_link_libraries(spume_cpu_${variant} PRIVATE spume_options glm::glm)
        target_compile_definitions(spume_cpu_${variant} PRIVATE GLM_FORCE_INLINE SPUME_VARIANT=${variant}
            SPUME_KERNEL_TABLE=${variant} SPUME_FP64=$<STREQUAL:${precision},fp64>)
        if(${precision}_lanes GREATER 1)
            target_compile_definitions(spume_cpu_${variant} PRIVATE SPUME_LANES=${${precision}_lanes})
        endif()
        target_compile_options(spume_cpu_${variant} PRIVATE
            $<$<CONFIG:Release,RelWithDebInfo>:-O3> -fno-math-errno -fno-trapping-math -fno-strict-aliasing -ffp-contract=fast ${ARGN})
        target_sources(spume_cpu PRIVATE $<TARGET_OBJECTS:spume_cpu_${variant}>)
        # The variants differ too little for each to be linted.
        if(NOT variant MATCHES "^(portable_fp64|avx512_fp32)$")
            set_target_properties(spume_cpu_${variant} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
        endif()
    endforeach()
endfunction()

spume_cpu_kernels(scalar 1 1 -fno-tree-vectorize)
spume_cpu_kernels(portable 4 2)
if(SPUME_AVX AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_definitions(spume_cpu PRIVATE SPUME_AVX)
    spume_cpu_kernels(avx2 8 4 -mavx2 -mfma)
    spume_cpu_kernels(avx512 16 8 -mavx512f -mavx512dq -mavx512vl -mfma -mprefer-vector-width=512)
endif()
