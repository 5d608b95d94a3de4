# The instruction sets that this compiler can build, and how to build a source for each.
set(BRUME_ISAS scalar)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        list(APPEND BRUME_ISAS sse2 avx2 avx512)
        set(BRUME_ISA_FAMILY BRM_BUILDS_X86)
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
        list(APPEND BRUME_ISAS neon)
        set(BRUME_ISA_FAMILY BRM_BUILDS_NEON)
    endif()
endif()
set(brume_flags_avx2 -mavx2 -mfma)
set(brume_flags_avx512 -mavx2 -mfma -mavx512f -mavx512dq -mavx512bw -mavx512vl)

# brume_add_per_isa(TARGET SOURCE TABLE) compiles SOURCE into TARGET once for each instruction set,
# with the macro BRM_KERNELS standing for TABLE_avx2 and so on.
function(brume_add_per_isa target source table)
    foreach(isa ${BRUME_ISAS})
        string(TOUPPER ${isa} upper)
        set(unit ${table}_${isa})
        add_library(${unit} OBJECT ${source})
        target_include_directories(${unit} PRIVATE ${PROJECT_SOURCE_DIR}/include
                                   ${PROJECT_SOURCE_DIR}/src)
        target_compile_definitions(${unit} PRIVATE BRM_LANES_${upper} BRM_KERNELS=${unit})
        target_compile_options(${unit} PRIVATE ${brume_flags_${isa}}
                               $<$<C_COMPILER_ID:GNU,Clang>:-fno-trapping-math>)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${unit}>)
    endforeach()
endfunction()
