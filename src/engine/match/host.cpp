#include "engine/match/host.hpp"

#include <algorithm>

namespace pipit::engine::match {
namespace {

using abi::LinkApi;
using abi::Peer;

// How long the host waits, in seconds.
constexpr uint64_t for_hello = 5;
constexpr uint64_t for_input = 1;
constexpr uint64_t for_first_input = 10;
/// A snapshot has to arrive before that, and adds a second for so many bytes. A guest that is late gets another.
constexpr uint64_t slowest_rate = 20'000;

} // namespace

uint32_t game_number(const formats::Settings& settings) {
    return name_id(settings.id.empty() ? settings.name : settings.id);
}

Host::Host(Stage& stage, Link link, Buffer<MatchOrder>& orders, const MatchOrder& order)
    : Side(stage, link, orders),
      room_{.players = 1, .seats = static_cast<uint8_t>(clamp<int32_t>(order.seats, 2, abi::max_players))},
      input_delay_(static_cast<uint8_t>(clamp<int32_t>(order.input_delay, 0, abi::max_input_delay))) {
    copy_text(room_.names[0], order.name);
    players_[0].seat = Seat::present;
    stage.news.reset(MatchPhase::hosting);
    announce();
}

void Host::announce() {
    Advert advert{.build = stage_.build(), .players = room_.players, .seats = room_.seats};
    copy_text(advert.name, room_.names[0]);
    out_.clear();
    Archive(out_).parts(advert);
    if (!advertise(game_number(stage_.settings()))) return finish(MatchCause::no_link);

    show_address();
    stage_.news.show(room_);
    write(room_);
    for (uint32_t i = 1; i < room_.players; ++i) send(players_[i].peer);
}

void Host::show_address() {
    abi::LinkAddress address;
    link_.call(&LinkApi::address, &address);
    copy_text(stage_.news.address, address.text);
}

void Host::call_absentees() {
    out_.clear();
    if (std::ranges::count(players_, Seat::away, &Player::seat) > 0) {
        Whereabouts here;
        link_.call(&LinkApi::address, &here.address);
        for (uint32_t i = 1; i < room_.players; ++i) here.proofs[i] = here.proof_for(players_[i].ticket);
        Archive(out_).parts(here);
    }
    advertise(match_number(stage_.settings()));
}

bool Host::advertise(uint32_t number) {
    const abi::Bytes bytes = abi::array_of(out_);
    return link_.call(&LinkApi::host, number, &bytes) == abi::LinkError::none;
}

uint32_t Host::player_at(Peer peer) const {
    return static_cast<uint32_t>(std::ranges::find(players_, peer, &Player::peer) - players_) % abi::max_players;
}

void Host::take(const abi::LinkEvent& event) {
    Stranger* stranger = std::ranges::find(strangers_, event.peer, &Stranger::peer);
    if (stranger != std::end(strangers_)) *stranger = {};
    const uint32_t player = player_at(event.peer);
    switch (event.kind) {
        case abi::LinkEventKind::connected:
            stranger = std::ranges::find(strangers_, Peer::none, &Stranger::peer);
            if (stranger == std::end(strangers_)) return turn_away(event.peer, MatchCause::full);
            *stranger = {event.peer, now_};
            break;
        case abi::LinkEventKind::message:
            if (hear(event.peer, event.delivery, event.bytes.span())) return;
            player != 0 ? dismiss(player, MatchCause::bad_message) : turn_away(event.peer, MatchCause::bad_message);
            break;
        case abi::LinkEventKind::disconnected:
            if (player == 0) return;
            players_[player].peer = Peer::none;
            if (rollback_ && event.cause == abi::Parting::timed_out) return bench(player);
            dismiss(player, MatchCause::ended);
            break;
    }
}

bool Host::hear(Peer peer, abi::Delivery delivery, std::span<const std::byte> bytes) {
    if (bytes.empty()) return false;
    const auto kind = static_cast<Kind>(bytes[0]);
    bytes = bytes.subspan(1);
    if ((kind == Kind::inputs) != (delivery == abi::Delivery::unreliable)) return false;
    if (kind == Kind::hello) return greet(peer, bytes);

    const uint32_t player = player_at(peer);
    if (player == 0 || !rollback_) return false;
    Channel* channel = players_[player].channel.get();
    if (kind == Kind::inputs) return !channel || channel->read(bytes, rollback_->present());
    Desync desync;
    if (kind != Kind::desync || !read(bytes, desync)) return false;
    give_evidence(player, desync.tick);
    return true;
}

bool Host::greet(Peer peer, std::span<const std::byte> bytes) {
    const uint32_t seated = player_at(peer);
    Hello hello;
    // Another version's hello may go on differently.
    Archive build(bytes);
    build.parts(hello.build);
    if (!build.failed() && seated == 0 && hello.build != stage_.build()) {
        turn_away(peer, MatchCause::other_build);
        return true;
    }
    if (!read(bytes, hello) || (seated != 0 && hello.ticket != players_[seated].ticket)) return false;

    const auto holds_ticket = [&](const Player& each) { return each.ticket != 0 && each.ticket == hello.ticket; };
    if (Player* old = std::ranges::find_if(players_, holds_ticket); rollback_ && old != std::end(players_)) {
        // It may be back, on a new connection, before it was missed.
        if (old->peer != peer) {
            if (old->peer != Peer::none) link_.call(&LinkApi::disconnect, std::exchange(old->peer, Peer::none));
            bench(static_cast<uint32_t>(old - players_));
        }
        old->peer = peer;
        old->returns = old->seat == Seat::away;
    } else if (seated != 0) {
        return false;
    } else if (hello.ticket != 0) {
        turn_away(peer, MatchCause::cut_off);
    } else if (rollback_ || room_.players == room_.seats) {
        turn_away(peer, rollback_ ? MatchCause::started : MatchCause::full);
    } else {
        stir();
        const uint64_t ticket = (scramble(secret_[0]) ^ secret_[1]) | 1;
        players_[room_.players] = {.seat = Seat::present, .peer = peer, .controls = hello.controls, .ticket = ticket};
        copy_text(room_.names[room_.players++], hello.name);
        announce();
    }
    return true;
}

/// Tickets come from the jitter of the real clock, since guests learn the game's own random numbers.
void Host::stir() {
    secret_[0] = scramble(secret_[0] + static_cast<uint64_t>(stage_.clock()));
    secret_[1] = scramble(secret_[1] ^ secret_[0]);
}

void Host::give_evidence(uint32_t player, uint64_t tick) {
    stage_.log().warning("player %u went out of step by tick %llu; their device names the field and keeps a replay",
                         player, static_cast<unsigned long long>(tick));
    const uint64_t age = rollback_->timeline.next_check - tick;
    begin(Kind::evidence);
    if (tick % check_interval == 0 && age > 0 && age <= std::size(checked_) * check_interval) {
        packer_.pack({}, checked_[tick / check_interval % std::size(checked_)], out_);
        send(players_[player].peer);
    }
    dismiss(player, MatchCause::desync);
}

void Host::obey(const MatchOrder& order) {
    const bool removes = order.action == abi::MatchAction::remove;
    if (order.action == abi::MatchAction::start && !rollback_ && room_.players > 1) start();
    if (order.action == abi::MatchAction::leave || (removes && order.player == 0))
        end(rollback_ ? MatchCause::ended : MatchCause::host_left);
    if (removes && order.player > 0 && order.player < room_.players)
        dismiss(static_cast<uint32_t>(order.player), MatchCause::ended);
}

void Host::start() {
    Start terms{.input_delay = input_delay_};
    uint32_t controls = 0;
    for (uint32_t i = 0; i < room_.players; ++i) {
        controls |= players_[i].controls;
        terms.seats[i] = Seat::present;
        players_[i].returns = i > 0;
    }
    terms.pause = stage_.freeze(controls);
    News playing = stage_.news;
    playing.reset(MatchPhase::playing);
    playing.show(room_);
    playing.first_tick = stage_.tick();

    // The host loads it too, so that all start from what the bytes say.
    Buffer<std::byte> snapshot;
    append(snapshot, stage_.snapshot());
    out_.clear();
    packer_.pack({}, snapshot, out_);
    if (out_.size() + sizeof(Start) > abi::max_reliable_size || !stage_.enter(snapshot, playing)) {
        stage_.log().error("a match cannot start: the game's state and saves must load back, and pack into 1 MiB");
        return end(MatchCause::no_state);
    }
    rollback_.emplace(stage_, terms);
    call_absentees();
    use_confirmed_state();
}

bool Host::wants_confirmed_state() const { return std::ranges::any_of(players_, &Player::returns); }

Start Host::start_for(uint32_t player) const {
    const Timeline& timeline = rollback_->timeline;
    Start start{.room = room_,
                .player = static_cast<uint8_t>(player),
                .epoch = players_[player].epoch,
                .input_delay = input_delay_,
                .lead = static_cast<uint8_t>(timeline.known(player) - timeline.confirmed),
                .ticket = players_[player].ticket,
                .first_tick = stage_.news.first_tick,
                .pause = rollback_->pause()};
    for (uint32_t i = 0; i < abi::max_players; ++i) start.seats[i] = players_[i].seat;
    return start;
}

void Host::use_confirmed_state() {
    Timeline& timeline = rollback_->timeline;
    for (uint32_t i = 1; i < room_.players; ++i) {
        Player& player = players_[i];
        // One that was far ahead when it went away waits for the others to catch up.
        if (!player.returns || timeline.known(i) > timeline.confirmed + check_interval) continue;
        player.returns = false;
        ++player.epoch;
        write(start_for(i));
        packer_.pack({}, stage_.snapshot(), out_);
        if (!send(player.peer)) {
            dismiss(i, MatchCause::cut_off);
            continue;
        }
        player.seat = Seat::present;
        player.due = now_ + seconds(for_first_input + out_.size() / slowest_rate);
        progress_time_ = now_;
        player.channel = std::make_unique<Channel>(timeline, Channel::Terms{true, i, timeline.known(i), player.epoch});
    }
}

void Host::keep_time() {
    for (Stranger& stranger : strangers_) {
        if (stranger.peer != Peer::none && now_ - stranger.since > seconds(for_hello))
            link_.call(&LinkApi::disconnect, std::exchange(stranger.peer, Peer::none));
    }
    if (now_ % seconds(1) == 0) rollback_ ? call_absentees() : show_address();
    if (!rollback_) return stir();

    Timeline& timeline = rollback_->timeline;
    if (std::exchange(progress_, timeline.complete()) != timeline.complete()) progress_time_ = now_;
    for (uint32_t i = 1; i < abi::max_players; ++i) {
        const Player& player = players_[i];
        if (player.channel && rollback_->stalled() && timeline.known(i) == progress_) {
            const bool late = player.channel->heard() ? now_ - progress_time_ > seconds(for_input) : now_ > player.due;
            if (late) bench(i);
        }
        while (player.seat != Seat::present && timeline.known(i) < timeline.known(0))
            timeline.add(i, let_go(timeline[timeline.known(i) - 1].players[i], player.seat));
    }
}

void Host::check() {
    Timeline& timeline = rollback_->timeline;
    timeline.hash_at(timeline.next_check) = stage_.hash();
    Buffer<std::byte>& kept = checked_[timeline.next_check / check_interval % std::size(checked_)];
    kept.clear();
    append(kept, stage_.snapshot());
    timeline.next_check += check_interval;
}

void Host::speak() {
    const auto count = static_cast<uint32_t>(std::ranges::count(players_, Seat::present, &Player::seat));
    for (uint32_t i = 1; i < room_.players; ++i) {
        const Player& player = players_[i];
        if (player.channel && !send_inputs(player.peer, *player.channel, count - 1, count)) bench(i);
    }
}

void Host::bench(uint32_t player) {
    Player& away = players_[player];
    away.returns = false;
    away.channel.reset();
    if (std::exchange(away.seat, Seat::away) == Seat::away) return;
    begin(Kind::benched);
    if (away.peer != Peer::none) send(away.peer);
}

void Host::dismiss(uint32_t player, MatchCause cause) {
    const Player gone = std::exchange(players_[player], {});
    if (gone.peer != Peer::none) {
        // With the last of the input, a guest gets as far as the host did.
        if (gone.channel && cause != MatchCause::bad_message && gone.channel->gather()) {
            for (begin(Kind::inputs); gone.channel->drain(out_); begin(Kind::inputs)) send(gone.peer);
        }
        turn_away(gone.peer, cause);
    }
    if (rollback_) return;
    --room_.players;
    for (uint32_t i = player; i < room_.players; ++i) {
        std::swap(players_[i], players_[i + 1]);
        std::swap(room_.names[i], room_.names[i + 1]);
    }
    copy_text(room_.names[room_.players], "");
    announce();
}

void Host::turn_away(Peer peer, MatchCause cause) {
    write(Bye{cause, stage_.build()});
    send(peer);
    link_.call(&LinkApi::disconnect, peer);
}

void Host::dismiss_all(MatchCause cause) {
    for (uint32_t i = room_.players; i-- > 1;) dismiss(i, cause);
}

void Host::end(MatchCause cause) {
    dismiss_all(cause);
    out_.clear();
    advertise(0);
    finish(cause == MatchCause::host_left ? MatchCause::none : cause);
}

} // namespace pipit::engine::match
