pipit_runtime_library(pipit_kit
    assets.cpp audio.cpp canvas.cpp context.cpp game.cpp images.cpp input.cpp overlay.cpp path.cpp recording.cpp
    shapes.cpp surface.cpp text.cpp textures.cpp device_services.cpp saves.cpp)
target_sources(pipit_kit PRIVATE sheet.cpp map/grid.cpp map/map.cpp map/painter.cpp map/parts.cpp map/reader.cpp)
target_link_libraries(pipit_kit PUBLIC pipit_abi)

set(interface_sources
    controls/draw.cpp controls/presses.cpp controls/touch_controls.cpp controls/touch_mouse.cpp
    text/strings.cpp text/strings_format.cpp
    ui/draw.cpp ui/layout.cpp ui/menu.cpp ui/page.cpp ui/screens.cpp ui/steering.cpp ui/text_field.cpp)
target_sources(pipit_kit PRIVATE ${interface_sources})
pipit_optimize_for_size(${interface_sources})
