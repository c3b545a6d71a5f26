add_subdirectory(assets)
add_subdirectory(audio)
add_subdirectory(loading)
add_subdirectory(services)
add_subdirectory(storage)
add_subdirectory(uploads)

pipit_runtime_library(pipit_engine
    engine.cpp engine_replays.cpp engine_snapshots.cpp outside.cpp probes.cpp rehearsal.cpp
    game/draw_hash.cpp game/instance.cpp game/services.cpp game/snapshot.cpp game/verifier.cpp
    graphics/graphics.cpp
    input/gestures.cpp input/input.cpp input/player_controls.cpp input/touches.cpp
    loop/frame_timer.cpp loop/timestep.cpp
    replay/format.cpp replay/frame_codec.cpp replay/packing.cpp replay/recorder.cpp replay/replay.cpp
    resume/resume_file.cpp
    screen/layout.cpp)
target_link_libraries(pipit_engine
    PUBLIC pipit_abi pipit_assets pipit_audio pipit_device_services pipit_loading pipit_storage)
pipit_optimize_for_size(engine.cpp outside.cpp rehearsal.cpp game/instance.cpp game/verifier.cpp graphics/graphics.cpp
                        input/gestures.cpp input/input.cpp input/player_controls.cpp input/touches.cpp
                        loop/frame_timer.cpp screen/layout.cpp
                        probes.cpp engine_snapshots.cpp game/snapshot.cpp resume/resume_file.cpp)

set(report_sources reports/reports.cpp reports/tail.cpp)
target_sources(pipit_engine PRIVATE ${report_sources} replay/record_writer.cpp)
target_link_libraries(pipit_engine PRIVATE $<LINK_ONLY:pipit_formats>)
pipit_optimize_for_size(${report_sources})
set(match_sources
    match/guest.cpp match/host.cpp match/matches.cpp match/messages.cpp match/news.cpp match/side.cpp match/stage.cpp
    match/visits.cpp match/channel.cpp match/input_codec.cpp match/rollback.cpp match/timeline.cpp)
target_sources(pipit_engine PRIVATE ${match_sources})
pipit_optimize_for_size(${match_sources})
target_link_libraries(pipit_engine PUBLIC pipit_uploads)
