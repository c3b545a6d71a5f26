// Joins a game's requests and news to a search, a host or a guest, or in a replay to the recording.

#include "engine/match/matches.hpp"

#include "engine/match/guest.hpp"
#include "engine/match/host.hpp"

namespace pipit::engine {
namespace match {
namespace {

using abi::LinkApi;
using abi::MatchAction;

/// How long the link stays open after a host is done, for its last words to arrive.
constexpr int64_t lingering = 3'000'000'000;

class Desk final : public Matches {
public:
    explicit Desk(Engine& engine) : stage_(engine) {}
    ~Desk() override { close_link(); }

    std::unique_ptr<MatchPort> open_port() override { return std::make_unique<Port>(*this); }

    void open(abi::Module* host) override {
        if (stage_.replaying()) return;
        link_ = abi::find<LinkApi>(host);
        stage_.news.available = static_cast<bool>(link_);
    }

    void receive(int64_t now) override {
        now_ = now;
        obey_orders(); // Those of `Game::start`.
        if (!link_open_) return;
        link_.call(&LinkApi::receive, now);
        stage_.count_as(0, [this] {
            for (abi::LinkEvent event; link_open_ && link_.call(&LinkApi::event, &event); tidy()) {
                side_ ? side_->take(event) : link_.call(&LinkApi::disconnect, event.peer);
            }
        });
        if (stage_.news.phase == MatchPhase::searching) search();
        if (stage_.news.phase == MatchPhase::idle && now >= closing_time_) close_link();
    }

    void send() override {
        if (link_open_) link_.call(&LinkApi::flush, now_);
    }

    void step(bool heard) override {
        if (!playing()) {
            stage_.tick_alone(heard);
            if (side_) side_->step();
            tidy();
            return obey_orders();
        }
        stage_.count_as(1, [this] { side_->step(); });
        tidy();
    }

    void close() override {
        if (side_) side_->say_goodbye();
        side_.reset();
        stage_.roll_back();
        send();
        close_link();
    }

    void abandon() override {
        if (!with_replays || stage_.replaying() || stage_.news.phase == MatchPhase::idle) return;
        stage_.log().warning("a reload ends a match, a room or a search; host or join again");
        if (side_) stage_.count_as(0, [this] { side_->abandon(); });
        tidy();
    }

    void record(Recorder& recorder) override {
        parcel_.clear();
        Archive(parcel_).parts(stage_.news);
        if (same_bytes(parcel_, recorded_) || (recorded_.empty() && is_blank())) return;
        recorder.parcel(recording::Parcel::match, parcel_);
        std::swap(parcel_, recorded_);
    }

    void follow(std::span<const std::byte> parcel) override {
        if (parcel.empty()) return;
        Archive archive(parcel);
        state(archive);
        if (archive.failed())
            stage_.log().error(
                "what this recording says of a match cannot be read; it is damaged or needs a newer Pipit");
    }

    void commit(MatchPort& port) override {
        if (stage_.replaying()) return;
        for (const MatchOrder& order : port.orders) orders_.push_back(order);
    }

    void state(Archive& archive) override {
        if (!archive.loading()) return is_blank() ? void() : archive.parts(stage_.news);
        News news;
        archive.parts(news);
        const Vec2 before = std::exchange(stage_.news, archive.failed() ? News() : news).canvas_size;
        if (stage_.news.canvas_size != before) stage_.refit();
    }

    void fit(Layout& layout) const override {
        if (stage_.news.phase == MatchPhase::playing && layout.canvas_size != stage_.news.canvas_size)
            layout = lay_out_fixed(stage_.settings(), layout.screen, stage_.news.canvas_size);
    }

    [[nodiscard]] bool playing() const override { return side_ && side_->playing(); }
    [[nodiscard]] bool active() const override { return stage_.news.phase != MatchPhase::idle; }

private:
    class Port final : public MatchPort {
    public:
        explicit Port(const Desk& desk) : desk_(desk) {}

        void find(abi::InterfaceId id, abi::Interface* out) override {
            static constexpr abi::MatchApi api{.news = abi::thunk<&Port::news>,
                                               .request = abi::thunk<&Port::request>,
                                               .here = abi::thunk<&Port::here>};
            if (id == abi::MatchApi::id) *out = {&api, this};
        }

    private:
        [[nodiscard]] const abi::MatchNews* news() const { return &desk_.stage_.news; }

        void request(const abi::MatchRequest* asked) {
            MatchOrder order{.action = asked->action,
                             .seats = asked->seats,
                             .input_delay = asked->input_delay,
                             .player = asked->player};
            copy_text(order.name, text_of(asked->name));
            // An address that was cut short might be somebody else's.
            if (asked->address.count <= abi::max_match_address) copy_text(order.address, text_of(asked->address));
            orders.push_back(order);
        }

        void here(abi::MatchHere* out) const {
            out->player = desk_.stage_.news.here;
            if (desk_.side_) desk_.side_->describe(*out);
        }

        const Desk& desk_;
    };

    [[nodiscard]] bool is_blank() const {
        const News& news = stage_.news;
        return !news.available && news.phase == MatchPhase::idle && news.cause == MatchCause::none;
    }

    /// Those of ticks outside a match. Whatever comes after a start is dropped, since the guests never saw it.
    void obey_orders() {
        for (const MatchOrder& order : orders_) {
            if (playing()) break;
            obey(order);
            tidy();
        }
        orders_.clear();
    }

    void obey(const MatchOrder& order) {
        const bool opens = order.action <= MatchAction::join;
        if (!opens && side_) return side_->obey(order);
        if (order.action == MatchAction::leave) stage_.news.reset(MatchPhase::idle);
        // A game may ask again in every tick.
        if (!opens || (stage_.news.phase != MatchPhase::idle && order == opened_)) return;

        // A host that searches, or opens its next room, at once may still have last words on their way.
        if (side_ || order.action == MatchAction::join || now_ >= closing_time_) close();
        opened_ = order;
        if (!link_) return stage_.news.fail(MatchCause::no_link);
        if (!stage_.has_state()) {
            stage_.log().error("a match needs `Game::state`, to send the game to guests and to roll it back");
            return stage_.news.fail(MatchCause::no_state);
        }
        link_open_ = true;
        if (order.action == MatchAction::host) side_ = std::make_unique<Host>(stage_, link_, orders_, order);
        if (order.action == MatchAction::join) side_ = std::make_unique<Guest>(stage_, link_, orders_, order);
        if (order.action != MatchAction::search) return;
        stage_.news.reset(MatchPhase::searching);
        link_searches_ = false;
        search();
    }

    void search() {
        if (now_ < closing_time_) return;
        if (!std::exchange(link_searches_, true) &&
            link_.call(&LinkApi::search, game_number(stage_.settings())) != abi::LinkError::none)
            return stage_.news.fail(MatchCause::no_link);
        abi::Array<abi::Listing> found;
        link_.call(&LinkApi::listings, &found);
        News& news = stage_.news;
        news.listing_count = 0;
        for (const abi::Listing& each : found) {
            Advert advert;
            Archive archive(std::span(each.advert, min(each.advert_size, abi::max_advert_size)));
            archive.parts(advert);
            if (archive.failed() || news.listing_count == abi::max_match_listings) continue;
            abi::MatchListing& listing = news.listings[news.listing_count++];
            listing = {.players = advert.players, .seats = advert.seats, .same_build = advert.build == stage_.build()};
            copy_text(listing.name, advert.name);
            copy_text(listing.address, each.address.text);
        }
    }

    /// Drops a side that is done.
    void tidy() {
        if (!side_ || !side_->done()) return;
        side_.reset();
        closing_time_ = now_ + lingering;
        if (opened_.action == MatchAction::join) close_link();
    }

    void close_link() {
        closing_time_ = INT64_MIN;
        if (std::exchange(link_open_, false)) link_.call(&LinkApi::close);
    }

    Stage stage_;
    Link link_;
    bool link_open_ = false;
    bool link_searches_ = false;
    int64_t now_ = 0;
    int64_t closing_time_ = INT64_MIN;
    Buffer<MatchOrder> orders_;
    MatchOrder opened_; ///< What began the present phase.
    std::unique_ptr<Side> side_;
    Buffer<std::byte> parcel_;
    Buffer<std::byte> recorded_;
};

} // namespace
} // namespace match

[[gnu::weak]] Matches* pipit_new_matches(Engine& engine) { return new match::Desk(engine); }

} // namespace pipit::engine
