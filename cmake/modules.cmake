# Modules as shared libraries, and the programs that load them.

# Makes TARGET export only the two functions of the module NAME. A stray symbol could stop it from unloading.
function(pipit_export_module target name)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.exports)
    if(WIN32)
        string(APPEND script .def)
        file(CONFIGURE OUTPUT ${script} CONTENT "EXPORTS\npipit_${name}_create\npipit_${name}_release\n")
        target_link_options(${target} PRIVATE ${script} LINKER:--gc-sections)
    else()
        file(CONFIGURE OUTPUT ${script} CONTENT "{ global: pipit_${name}_create; pipit_${name}_release; local: *; };\n")
        target_link_options(${target} PRIVATE -Xlinker --version-script=${script} LINKER:--gc-sections)
    endif()
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()

# Builds the static LIBRARY as lib/libpipit_NAME.so, with the target name pipit_NAME_module.
function(pipit_shared_module name library)
    add_library(pipit_${name}_module MODULE $<TARGET_OBJECTS:${library}>)
    set_target_properties(pipit_${name}_module PROPERTIES OUTPUT_NAME pipit_${name} LINKER_LANGUAGE CXX)
    target_link_libraries(pipit_${name}_module PRIVATE ${library})
    pipit_export_module(pipit_${name}_module ${name})
endfunction()

# An executable around the `main` of a platform. It still needs a host.
function(pipit_platform_executable name platform)
    add_executable(${name} $<TARGET_OBJECTS:pipit_platform_${platform}>)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(${name} PRIVATE pipit_platform_${platform})
    target_link_options(${name} PRIVATE LINKER:--gc-sections)
endfunction()
