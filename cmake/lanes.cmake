# The instruction sets that this compiler can build, and how to build a source for each.
include(CheckCCompilerFlag)
include(CheckCSourceRuns)
set(brume_all_isas scalar)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        list(APPEND brume_all_isas sse2 avx2 avx512)
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
        list(APPEND brume_all_isas neon)
    elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
        set(brume_all_isas wasm) # a module that has any SIMD does not load without it
    endif()
endif()

# On Windows, GCC spills AVX registers with aligned moves to a stack that it does not align (its
# bug 54412). Since binutils 2.38 the assembler can make every such move an unaligned one.
set(brume_unaligned "")
if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(brume_unaligned -Wa,-muse-unaligned-vector-move)
    check_c_compiler_flag(${brume_unaligned} BRUME_HAS_UNALIGNED_MOVES)
    if(NOT BRUME_HAS_UNALIGNED_MOVES)
        set(brume_all_isas scalar)
    endif()
endif()

# SSE2 is the slowest to build with sanitizers, and the wider sets would show any overrun that it has.
if(BRUME_SANITIZE)
    list(REMOVE_ITEM brume_all_isas sse2)
endif()

set(BRUME_ISAS all CACHE STRING "Instruction sets to build: all, native or scalar")
if(BRUME_ISAS STREQUAL "native" AND avx2 IN_LIST brume_all_isas AND NOT CMAKE_CROSSCOMPILING)
    set(BRUME_ISAS scalar sse2)
    foreach(feature avx2 avx512vl)
        check_c_source_runs("int main(void) { return !__builtin_cpu_supports(\"${feature}\"); }"
                            BRUME_RUNS_${feature})
        if(BRUME_RUNS_${feature})
            string(REPLACE vl "" best ${feature})
            set(BRUME_ISAS scalar ${best})
        endif()
    endforeach()
elseif(BRUME_ISAS MATCHES "^(all|native)$")
    set(BRUME_ISAS ${brume_all_isas})
elseif(NOT BRUME_ISAS STREQUAL "scalar")
    message(FATAL_ERROR "BRUME_ISAS must be all, native or scalar, not ${BRUME_ISAS}")
endif()
# BRM_BUILDS_AVX2 and so on, for the code that chooses among them.
string(TOUPPER "${BRUME_ISAS}" BRUME_ISA_MACROS)
list(TRANSFORM BRUME_ISA_MACROS PREPEND BRM_BUILDS_)
set(brume_flags_avx2 -mavx2 -mfma -mf16c ${brume_unaligned})
set(brume_flags_avx512 ${brume_flags_avx2} -mavx512f -mavx512dq -mavx512bw -mavx512vl)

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
        # clang-tidy sees every set's own header in the smallest kernels, and the rest once.
        if(avx2 IN_LIST BRUME_ISAS AND NOT table STREQUAL "brm_kernels" AND NOT isa STREQUAL "avx2")
            set_target_properties(${unit} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
        endif()
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${unit}>)
    endforeach()
endfunction()
