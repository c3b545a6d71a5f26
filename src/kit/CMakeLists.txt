pipit_runtime_library(pipit_kit
    assets.cpp audio.cpp canvas.cpp context.cpp game.cpp images.cpp input.cpp overlay.cpp path.cpp recording.cpp
    shapes.cpp surface.cpp text.cpp textures.cpp device_services.cpp saves.cpp)
target_sources(pipit_kit PRIVATE sheet.cpp)
target_link_libraries(pipit_kit PUBLIC pipit_abi)
