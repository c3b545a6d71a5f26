#pragma once

#include <gtest/gtest.h>

#include <pipit/world.hpp>

#include "kit/stage.hpp"

namespace pipit::test {

using Bytes = std::vector<std::byte>;

/// A started world on a screen of 100x100, at 60 ticks a second. It keeps what is logged.
class Rig : public abi::Module {
public:
    Rig() : Module{&find_interface} {
        input.local = {.canvas_size = {100, 100}};
        stage.info.local = &input.local;
        world.start(ctx());
    }

    /// A context with the input as it is now.
    Context& ctx() { return context_.emplace(this, abi::TickInfo{.input = &input, .random = &random}); }
    void tick(int32_t times = 1) {
        for (int32_t i = 0; i < times; ++i) world.tick(ctx());
    }
    /// Ticks, and gives the numbers of the ticks, from 1, that had this event.
    std::vector<int32_t> ticks_with(Name name, int32_t times) {
        std::vector<int32_t> found;
        for (int32_t i = 1; i <= times; ++i) {
            tick();
            for (const WorldEvent& event : world.events()) {
                if (event.name == name) found.push_back(i);
            }
        }
        return found;
    }
    Image image(int32_t width, int32_t height, Color color = colors::white) {
        return stage.add_image(Surface(width, height, color));
    }
    const abi::DrawList& record(float between = 1) {
        stage.info.interpolation = between;
        world.draw(recorder_.begin(stage.info));
        return *recorder_.finish();
    }
    Shot paint(float between = 1) { return stage.render(record(between)); }

    Bytes save() {
        Buffer<std::byte> bytes;
        Archive archive(bytes);
        archive(world);
        return {bytes.begin(), bytes.end()};
    }
    bool load(std::span<const std::byte> bytes) {
        Archive archive(bytes);
        archive(world);
        return archive.finished();
    }

    Stage stage;
    abi::InputFrame input;
    Random random;
    std::string logged;
    World world;

private:
    static void find_interface(abi::Module* module, abi::InterfaceId id, abi::Interface* out) {
        static constexpr abi::LogApi log{
            .write = [](void* self, LogLevel, const char* line) { static_cast<Rig*>(self)->logged += line; }};
        Rig* const self = static_cast<Rig*>(module);
        if (id == abi::LogApi::id) *out = {&log, self};
        self->stage.find(&self->stage, id, out);
        if (id != abi::AssetsApi::id) return;
        // Like the engine, it describes a placeholder for an image that it lacks.
        self->assets_ = *static_cast<const abi::AssetsApi*>(out->table);
        self->assets_.image = [](void* assets, uint32_t image, abi::ImageInfo* info) {
            const auto& images = static_cast<MemoryAssets*>(assets)->images;
            *info = images.contains(image) ? images.at(image).info : abi::ImageInfo{16, 16};
        };
        out->table = &self->assets_;
    }

    abi::AssetsApi assets_{};
    Recorder recorder_{this};
    std::optional<Context> context_;
};

struct WorldTest : testing::Test, Rig {
    void TearDown() override { EXPECT_EQ(logged, ""); }
    /// True if the log has these words. It empties the log.
    bool was_logged(const char* words) { return std::exchange(logged, "").find(words) != std::string::npos; }
};

inline testing::AssertionResult near(Vec2 a, Vec2 b, float within = 1e-3f) {
    if (distance(a, b) <= within) return testing::AssertionSuccess();
    return testing::AssertionFailure() << a.x << ", " << a.y << " is not near " << b.x << ", " << b.y;
}

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

} // namespace pipit::test
