pipit_runtime_library(pipit_host host.cpp)
target_link_libraries(pipit_host PUBLIC pipit_abi)

pipit_runtime_library(pipit_host_linked linked.cpp)
target_link_libraries(pipit_host_linked PUBLIC pipit_host PRIVATE pipit_engine pipit_gles pipit_soft)
if(PIPIT_HANDHELD) # A frame buffer has no GL context.
    target_compile_definitions(pipit_host_linked PRIVATE PIPIT_WITHOUT_GLES)
endif()

if(TARGET pipit_library_loader)
    pipit_runtime_library(pipit_host_shared shared.cpp)
    target_link_libraries(pipit_host_shared PUBLIC pipit_host PRIVATE pipit_library_loader)

    pipit_shared_module(engine pipit_engine)
    pipit_shared_module(gles pipit_gles)
    pipit_shared_module(soft pipit_soft)
endif()

if(PIPIT_DESKTOP)
    # The programs that `pipit run` starts.
    foreach(platform sim sdl)
        pipit_platform_executable(pipit-${platform} ${platform})
        target_link_libraries(pipit-${platform} PRIVATE pipit_host_shared)
        add_dependencies(pipit-${platform} pipit_engine_module pipit_gles_module pipit_soft_module)
    endforeach()
endif()
