// The lobby's pages. docs/menus.pot lists their words.

#include <algorithm>

#include <pipit/lobby.hpp>

#include "kit/ui/player_name.hpp"

namespace pipit {
namespace {

constexpr std::string_view name_key = "pipit.name";
constexpr std::string_view address_key = "pipit.address";

// The list is under the others, so Back leads from each of them to it.
constexpr std::string_view list_page = "lobby";
constexpr std::string_view address_page = "lobby address";
constexpr std::string_view joining_page = "lobby joining";
/// The room has two names so that, when the first guest comes, it opens afresh with the focus on Start.
constexpr std::string_view empty_room_page = "lobby empty room";
constexpr std::string_view room_page = "lobby room";
constexpr std::string_view starting_page = "lobby starting";
constexpr std::string_view refusal_page = "lobby refusal";
constexpr std::string_view later_pages[] = {joining_page, empty_room_page, room_page, starting_page, refusal_page};

/// Any of so many letters of a European alphabet fit in `abi::max_player_name`.
constexpr int32_t most_name_characters = 12;
constexpr uint64_t ticks_between_searches = 120;

std::string_view words_for(MatchCause cause, const Strings& tr) {
    switch (cause) {
        case MatchCause::none:
        case MatchCause::ended: return tr("The match is over.");
        case MatchCause::no_link: return tr("There is no network. Turn on Wi-Fi.");
        case MatchCause::bad_address: return tr("That is not an address.");
        case MatchCause::no_answer: return tr("Nobody is hosting a game there.");
        case MatchCause::other_build: return tr("The host has another version of the game.");
        case MatchCause::full: return tr("That game is full.");
        case MatchCause::started: return tr("That game has already started.");
        case MatchCause::host_left: return tr("The host has left.");
        case MatchCause::cut_off: return tr("The connection was lost.");
        default: return tr("The match cannot go on, because of a fault in the game.");
    }
}

} // namespace

/// One tick of the lobby. A request is answered in the next, so the page that follows from a phase is opened then.
class Lobby::Pages {
public:
    Pages(Lobby& lobby, Context& ctx, Menu& menu, const LobbyOptions& options)
        : lobby_(lobby), ctx_(ctx), menu_(menu), options_(options), match_(ctx), tr(ctx) {}

    void tick() {
        // It is not closed in the tick that opens it, in which the game may also have left the match.
        if (on_top() && lobby_.open_ && match_.playing()) menu_.close();
        if (on_top()) follow_phase();
        // Each page is named in every tick, as a menu asks. One that opens another comes before it.
        address();
        joining();
        room();
        if (Page page = menu_.page(ctx_, starting_page, {.width = 14, .closable = false}))
            page.label(tr("Starting..."), {.size = 1.1f});
        refusal();
        list();

        const bool was_open = std::exchange(lobby_.open_, browsing() || past_list());
        if (was_open && !lobby_.open_ && !match_.playing()) match_.leave();
    }

private:
    [[nodiscard]] bool on_top() const {
        return browsing() || std::ranges::any_of(later_pages, [this](auto page) { return menu_.is_open(page); });
    }
    /// Even under another page, such as a question that opens by itself, which must not cost the player their seat.
    [[nodiscard]] bool past_list() const {
        return std::ranges::any_of(later_pages, [this](auto page) { return menu_.holds(page); });
    }
    [[nodiscard]] bool browsing() const { return menu_.is_open(list_page) || menu_.is_open(address_page); }
    [[nodiscard]] LabelStyle faint(float size) const { return {.size = size, .color = menu_.theme.text.faded(0.65f)}; }

    void show(std::string_view page) {
        if (menu_.is_open(page)) return;
        menu_.open(list_page);
        menu_.open(page);
    }

    void follow_phase() {
        if (!lobby_.open_) {
            lobby_.name_ = ctx_.saves.get(name_key, "");
            lobby_.address_ = ctx_.saves.get(address_key, "");
        }
        if (browsing() || menu_.is_open(refusal_page)) return;
        switch (match_.phase()) {
            case MatchPhase::joining: return show(joining_page);
            case MatchPhase::joined:
            case MatchPhase::hosting: return show(match_.player_count() > 1 ? room_page : empty_room_page);
            default: break;
        }
        // With no cause, the game was killed in a room, and has resumed.
        lobby_.refusal_ = match_.cause();
        // The explanation's first sentence is the cause in English. Any more is for the game's author.
        const std::string_view told = match_.explanation();
        const size_t end = told.find(". ");
        lobby_.details_ = end == told.npos ? std::string_view() : told.substr(end + 2);
        show(match_.cause() == MatchCause::none ? list_page : refusal_page);
    }

    void keep(std::string_view key, const std::string& text) {
        if (!text.empty() || ctx_.saves.has(key)) ctx_.saves.set(key, text);
    }

    void join(std::string_view address) {
        match_.join(address, lobby_.name_);
        show(joining_page);
    }

    void list() {
        Page page = menu_.page(ctx_, list_page, {.title = tr("Multiplayer")});
        if (!page) return;
        if (!match_.available()) {
            page.label(tr("This version of the game cannot connect to other devices."));
            if (page.button(tr("Back"))) menu_.back();
            return;
        }
        // Searching also gives up a room, or a try at joining one.
        const bool offline = match_.cause() == MatchCause::no_link;
        if (match_.phase() != MatchPhase::searching && (!offline || ctx_.ticks % ticks_between_searches == 0))
            match_.search();

        if (page.text_field(tr("Name"), lobby_.name_, {.most_characters = most_name_characters}))
            keep(name_key, lobby_.name_);
        page.columns(2);
        if (page.button(tr("Host"))) {
            match_.host({lobby_.name_, options_.seats, options_.input_delay});
            show(empty_room_page);
        }
        page.start_here();
        if (page.button(tr("Address"))) menu_.open(address_page);
        page.columns(1);

        // The rooms come last, so that the focus does not slip when one appears.
        page.label(tr("Games nearby"), {.size = 0.85f, .color = menu_.theme.accent, .align = Align::automatic});
        if (match_.listing_count() == 0)
            page.label(offline ? words_for(MatchCause::no_link, tr) : tr("Searching..."), faint(1));
        for (int32_t i = 0; i < match_.listing_count(); ++i) {
            const Listing found = match_.listing(i);
            const std::string_view name = kit::is_blank(found.name) ? found.address : found.name;
            if (page.item(found.same_build ? tr("{0} ({1} of {2})", name, found.players, found.seats)
                                           : tr("{0} (another version)", name)))
                join(found.address);
        }
    }

    void address() {
        Page page = menu_.page(ctx_, address_page, {.title = tr("Address")});
        if (!page) return;
        page.label(tr("Type the address that the host's screen shows."), faint(0.9f));
        // Digits alone are quicker to pick with a keypad, but leave no way to give IPv6 or a port.
        const bool types = ctx_.screen.controls.touch || ctx_.screen.controls.keyboard;
        page.text_field({}, lobby_.address_, {abi::max_match_address, types ? Keyboard::email : Keyboard::number});
        if (!page.button(tr("Join"), !lobby_.address_.empty())) return;
        keep(address_key, lobby_.address_);
        join(lobby_.address_);
    }

    void joining() {
        Page page = menu_.page(ctx_, joining_page, {.width = 14, .back_arrow = false});
        page.label(tr("Joining..."), {.size = 1.1f});
        if (page.button(tr("Cancel"))) menu_.back();
    }

    void room() {
        const bool hosting = match_.phase() == MatchPhase::hosting;
        if (!hosting && match_.phase() != MatchPhase::joined) return;
        Page page = menu_.page(ctx_, match_.player_count() > 1 ? room_page : empty_room_page,
                               {.title = hosting ? tr("Your game") : tr("Players")});
        if (!page) return;
        if (!match_.address().empty()) page.label(tr("Address: {0}", match_.address()), faint(0.9f));
        for (int32_t i = 0; i < match_.seat_count(); ++i) {
            const Phrase name = kit::player_name(match_, i, tr);
            if (i < match_.player_count()) {
                page.item(i == 0 ? tr("{0} (host)", name) : name, true);
            } else {
                page.button(tr("Free seat"), false);
            }
        }
        page.footer();
        if (!hosting) page.label(tr("Waiting for the host to start..."), faint(0.9f));
        if (hosting) page.columns(2);
        if (page.button(tr("Leave"))) menu_.back();
        if (!hosting || !page.button(tr("Start"), match_.player_count() > 1)) return page.start_here();
        match_.start();
        show(starting_page); // The guests get this tick's state, and must not be shown the host's room.
    }

    void refusal() {
        Page page = menu_.page(ctx_, refusal_page, {.width = 17, .back_arrow = false});
        if (!page) return;
        page.label(words_for(lobby_.refusal_, tr), {.size = 1.1f});
        if (!lobby_.details_.empty()) page.label(lobby_.details_, faint(0.75f));
        page.footer();
        if (!page.button(tr("OK"))) return;
        const bool mistyped = lobby_.refusal_ == MatchCause::bad_address;
        show(mistyped ? address_page : list_page);
    }

    Lobby& lobby_;
    Context& ctx_;
    Menu& menu_;
    const LobbyOptions& options_;
    Match match_;
    const Strings tr; // NOLINT(readability-identifier-naming): xgettext looks for this name
};

void Lobby::tick(Context& ctx, Menu& menu, const LobbyOptions& options) { Pages(*this, ctx, menu, options).tick(); }

} // namespace pipit
