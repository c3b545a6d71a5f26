// All overlapping pairs among moving boxes, and how a world's collision grows with its objects.

#include <box2d/b2_dynamic_tree.h>

#include <ctime>
#include <pipit/world/collision.hpp>
#include <stdexcept>

#include "benchmark.hpp"

namespace pipit::bench {
namespace {

struct Variant {
    const char* name;
    float huge = 0; ///< The share of boxes that are 200 to 800 units across.
    uint32_t clusters = 0;
    float speed = 2;
    uint32_t moving = 10'000;
};

/// Each box goes to and fro, and turns at a time of its own, so the scene is alike however long a contender runs.
struct Scene {
    static constexpr uint32_t leg = 120;

    explicit Scene(const Variant& variant) {
        Random random(1);
        std::vector<Rect> homes{{0, 0, 4000, 4000}};
        if (variant.clusters > 0) homes.resize(variant.clusters);
        for (uint32_t i = 0; i < variant.clusters; ++i)
            homes[i] = {random.real(0, 3600), random.real(0, 3600), 400, 400};
        for (uint32_t i = 0; i < 10'000; ++i) {
            const Rect& home = homes[i % homes.size()];
            const Vec2 sides = random.chance(variant.huge) ? Vec2{200, 800} : Vec2{8, 48};
            boxes.push_back({random.real(home.x, home.right()), random.real(home.y, home.bottom()),
                             random.real(sides.x, sides.y), random.real(sides.x, sides.y)});
            const Vec2 velocity{random.real(-1, 1), random.real(-1, 1)};
            if (i < variant.moving) velocities.push_back(velocity * variant.speed);
        }
    }

    void step() {
        for (size_t i = 0; i < velocities.size(); ++i) {
            const Vec2 corner = boxes[i].corner() + velocities[i];
            boxes[i].x = corner.x;
            boxes[i].y = corner.y;
        }
        for (size_t i = ticks++ % leg; i < velocities.size(); i += leg) velocities[i] = -velocities[i];
    }

    std::vector<Rect> boxes;
    std::vector<Vec2> velocities; ///< Of the first boxes. The rest are still.
    uint32_t ticks = 0;
};

class Ours : public Contender {
public:
    explicit Ours(const Variant& variant) : Contender("Pipit"), scene_(variant) {}

    void run(uint32_t /*frame*/) override {
        scene_.step();
        found = broad_phase_.pairs(scene_.boxes).size();
    }

    size_t found = 0;

private:
    Scene scene_;
    BroadPhase broad_phase_;
};

/// Box2D's tree, with lasting pairs: only a box that has left its margin is moved in the tree and searched for.
class Box2d : public Contender {
public:
    /// `margin` is in units, and `lookahead` is how many ticks of motion are added to it.
    Box2d(const Variant& variant, float margin, float lookahead)
        : Contender("Box2D"),
          scene_(variant),
          metres_(b2_aabbExtension / margin),
          lookahead_(lookahead / b2_aabbMultiplier),
          moved_(scene_.boxes.size(), 1) {
        for (uint32_t i = 0; i < scene_.boxes.size(); ++i) {
            proxies_.push_back(tree_.CreateProxy(aabb(i), nullptr));
            box_of_proxy_.resize(max<size_t>(box_of_proxy_.size(), proxies_.back() + 1));
            box_of_proxy_[proxies_.back()] = i;
            searches_.push_back(i);
        }
    }

    void run(uint32_t /*frame*/) override {
        scene_.step();
        for (uint32_t i = 0; i < scene_.velocities.size(); ++i) {
            const Vec2 ahead = scene_.velocities[i] * (metres_ * lookahead_);
            if (tree_.MoveProxy(proxies_[i], aabb(i), {ahead.x, ahead.y}) && !std::exchange(moved_[i], 1)) {
                searches_.push_back(i);
            }
        }
        std::erase_if(near_, [&](BroadPhase::Pair pair) { return (moved_[pair.a] | moved_[pair.b]) != 0; });
        for (const uint32_t i : searches_) tree_.Query(this, tree_.GetFatAABB(proxies_[sought_ = i]));
        for (const uint32_t i : searches_) moved_[i] = 0;
        searches_.clear();
        pairs_.resize(near_.size());
        size_t count = 0;
        for (const BroadPhase::Pair pair : near_) { // with no branch
            const Rect& a = scene_.boxes[pair.a];
            const Rect& b = scene_.boxes[pair.b];
            pairs_[count] = pair;
            count += int{a.x < b.right()} & (b.x < a.right()) & (a.y < b.bottom()) & (b.y < a.bottom());
        }
        found = count;
    }

    bool QueryCallback(int32_t proxy) { // NOLINT(readability-identifier-naming)
        const uint32_t other = box_of_proxy_[proxy];
        if (!moved_[other] || other > sought_) near_.push_back({sought_, other});
        return true;
    }

    size_t found = 0;

private:
    [[nodiscard]] b2AABB aabb(uint32_t i) const {
        const Rect box = scene_.boxes[i].grown(0.01f); // more than the change of units rounds
        return {{box.x * metres_, box.y * metres_}, {box.right() * metres_, box.bottom() * metres_}};
    }

    Scene scene_;
    float metres_;
    float lookahead_;
    b2DynamicTree tree_;
    std::vector<int32_t> proxies_;
    std::vector<uint32_t> box_of_proxy_;
    std::vector<uint8_t> moved_;
    std::vector<uint32_t> searches_;
    uint32_t sought_ = 0;
    std::vector<BroadPhase::Pair> near_;
    Buffer<BroadPhase::Pair> pairs_;
};

/// Gives Box2D the margin that suits the scene best, and checks that it finds as many pairs.
Match broadphase_match(const Variant& variant) {
    constexpr uint32_t settling = 60;
    constexpr uint32_t timed = 40;
    auto ours = std::make_unique<Ours>(variant);
    for (uint32_t i = 0; i < settling + timed; ++i) ours->run(i);
    std::unique_ptr<Box2d> best;
    std::clock_t least = 0;
    for (const float margin : {1.0f, 3.0f, 8.0f}) {
        for (const float lookahead : {8.0f, 20.0f, 50.0f}) {
            auto peer = std::make_unique<Box2d>(variant, margin, lookahead);
            for (uint32_t i = 0; i < settling; ++i) peer->run(i);
            const std::clock_t start = std::clock();
            for (uint32_t i = 0; i < timed; ++i) peer->run(i);
            const std::clock_t time = std::clock() - start;
            if (peer->found != ours->found) throw std::runtime_error("Box2D found other pairs");
            if (best && time >= least) continue;
            best = std::move(peer);
            least = time;
        }
    }
    return match_of(0, std::move(ours), std::move(best));
}

/// Whole ticks of a world of boxes and circles, as dense as the scene above.
class Crowd : public Contender {
public:
    Crowd(std::string name, int32_t count, uint32_t ticks) : Contender(std::move(name)), ticks_(ticks) {
        Context ctx = context();
        world_.use<Body>();
        world_.start(ctx);
        const float side = 40 * sqrt(static_cast<float>(count));
        for (int32_t i = 0; i < count; ++i) {
            const float size = random_.real(8, 48);
            world_
                .spawn({.at = {random_.real(0, side), random_.real(0, side)},
                        .velocity = {random_.real(-120, 120), random_.real(-120, 120)},
                        .size = {size, size}})
                .add(Body{.shape = i % 2 == 0 ? Shape::box() : Shape::circle()});
        }
    }

    void run(uint32_t /*frame*/) override {
        Context ctx = context();
        for (uint32_t i = 0; i < ticks_; ++i) {
            world_.tick(ctx);
            if (++age_ % Scene::leg != 0) continue;
            for (const Object object : world_.all()) object.set_velocity(-object.velocity());
        }
    }

private:
    Context context() { return {&assets_, {.input = &input_, .random = &random_}}; }

    test::MemoryAssets assets_;
    abi::InputFrame input_{};
    Random random_;
    World world_;
    uint32_t ticks_;
    uint32_t age_ = 0;
};

} // namespace

void add_broadphase_benchmarks(std::vector<Benchmark>& benchmarks) {
    for (const Variant& variant : {Variant{"world.broadphase"}, Variant{.name = "world.broadphase_huge", .huge = 0.01f},
                                   Variant{.name = "world.broadphase_clusters", .clusters = 10},
                                   Variant{.name = "world.broadphase_slow", .speed = 0.25f},
                                   Variant{.name = "world.broadphase_still", .moving = 1000}}) {
        benchmarks.push_back({variant.name, [variant] { return broadphase_match(variant); }});
    }
    benchmarks.push_back({"world.contacts_growth", [] {
                              return match_of(0, std::make_unique<Crowd>("10,000 bodies", 10'000, 1),
                                              std::make_unique<Crowd>("ten ticks of 1,000", 1000, 10));
                          }});
}

} // namespace pipit::bench
