# Highway, and how code that uses it is compiled. The transcoder includes this file when it is built alone.

# A header-only library as the target `pipit_<folder>`. Only its own folder is linked into the build tree, so that
# a cross build never sees the rest of the host's headers.
function(pipit_header_library folder header)
    find_path(PIPIT_${folder}_INCLUDE ${folder}/${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    set(root ${PROJECT_BINARY_DIR}/third_party)
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${PIPIT_${folder}_INCLUDE}/${folder} ${root}/${folder} SYMBOLIC)
    add_library(pipit_${folder} INTERFACE)
    target_include_directories(pipit_${folder} SYSTEM INTERFACE $<BUILD_INTERFACE:${root}>)
endfunction()

# SSE4 is the least that Pipit runs on. Tuned for so old a CPU, Clang would split every unaligned AVX2 load and store.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(PIPIT_LEAST_CPU -march=x86-64-v2 -mtune=generic)
endif()

# For a library with Highway kernels.
function(pipit_use_simd name)
    target_link_libraries(${name} PRIVATE pipit_hwy)
    # Its debug checks, which sanitizers turn on, would need its library.
    target_compile_definitions(${name} PRIVATE HWY_IS_DEBUG_BUILD=0)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        target_compile_options(${name} PRIVATE ${PIPIT_LEAST_CPU})
        target_compile_definitions(${name} PRIVATE HWY_DISABLE_PCLMUL_AES) # Or it would demand AES for SSE4.
        # No phone has AVX-512, and it would be another copy of each kernel.
        target_compile_definitions(${name} PRIVATE "HWY_DISABLED_TARGETS=(HWY_AVX3|HWY_AVX3_DL)")
        # Few players on Windows lack both AVX2 and a GPU, and all download both copies. The sanitizers' run tests it.
        if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND (WIN32 OR PIPIT_SANITIZED))
            target_compile_definitions(${name} PRIVATE PIPIT_SMALL_FALLBACK)
        endif()
    else()
        target_compile_definitions(${name} PRIVATE HWY_COMPILE_ONLY_STATIC)
    endif()
endfunction()

pipit_header_library(hwy highway.h)
