#include "engine/uploads/uploads.hpp"

#include <algorithm>

#include "engine/assets/assets.hpp"
#include "engine/uploads/event_queue.hpp"
#include "engine/uploads/report_queue.hpp"
#include "engine/uploads/requests.hpp"

namespace pipit::engine {
namespace {

using abi::HttpsApi;
using abi::SystemApi;

abi::Ref<abi::StorageApi> storage_of(abi::Ref<SystemApi> system) {
    abi::Interface storage;
    if (system) system.call(&SystemApi::storage, &storage);
    return {static_cast<const abi::StorageApi*>(storage.table), storage.self};
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size() + 1);
    return line;
}

class Uploader final : public Uploads {
public:
    Uploader(abi::Module* host, Sender sender, const std::string& game, bool replaying)
        : host_(host),
          log_(abi::log_of(host)),
          sender_(std::move(sender)),
          system_(replaying ? abi::Ref<SystemApi>() : abi::find<SystemApi>(host)),
          https_(system_ ? abi::find<HttpsApi>(host) : abi::Ref<HttpsApi>()),
          store_(storage_of(system_), game + "-uploads", log_),
          replaying_(replaying) {
        if (https_) system_.call(&SystemApi::describe, &sender_.system);
        for (const Upload kind : abi::upload_kinds) {
            if (const auto host_name = formats::upload_host(sender_.settings.url(kind)))
                recipients_[index(kind)] = hash_bytes(std::as_bytes(std::span(host_name->name))) | 1;
        }
    }
    ~Uploader() override { cancel(); }

    UploadsPort* open_port() override { return new UploadRequests(sender_.settings, log_); }

    void observe(abi::DeviceStatus& status) override {
        std::memcpy(locale_, status.locale, sizeof status.locale);
        observed_ = true;
        status.services &= ~abi::upload_fact_bits;
        if (!std::exchange(loaded_, true)) work_store(true);
        for (const Upload kind : abi::upload_kinds) {
            const auto tell = [&](abi::UploadFact fact, bool is) {
                if (is) status.services |= abi::service_bit(abi::as_service(kind, fact));
            };
            const Grant& grant = store_.consents[kind];
            tell(abi::UploadFact::offered, recipients_[index(kind)] != 0);
            tell(abi::UploadFact::answered, grant.recipient != 0);
            tell(abi::UploadFact::granted, grant.given());
            tell(abi::UploadFact::asks, kind == Upload::crash_reports && reports_ && reports_->asks());
        }
    }

    void commit(UploadsPort& port, bool muted) override {
        if (muted) port.clear();
        if (replaying_ || !loaded_) return;
        const auto& requests = static_cast<UploadRequests&>(port);
        const int64_t now = date();
        if (std::exchange(observed_, false)) take_answers(requests);
        for (std::string_view lines = requests.events; !lines.empty();) {
            const std::string_view name = take_line(lines);
            add_event(name, take_line(lines), now);
        }
        if (events_) events_->count_tick(locale_, now);
        // A long queue is written less often, to spare the flash.
        if (!saving_.holds(now) && ((events_ && events_->take_change()) || store_.failed())) {
            saving_.extend(now, (2 + static_cast<int64_t>(store_.backlog.events.size() / 16'384)) * one_second);
            store_.save();
        }
        send(now, false);
        work_store(false);
    }

    void count_frame(int64_t now, bool moving) override {
        if (events_ && moving && last_frame_) events_->count_frame(now - *last_frame_);
        last_frame_ = now;
    }

    void leave() override {
        last_frame_.reset();
        const int64_t now = date();
        if (events_) events_->flush(now);
        if ((events_ && events_->take_change()) || store_.failed()) store_.save();
        // A phone or a browser may let it finish. If no answer is seen, it goes again with the same ids.
        send(now, true);
        work_store(true);
    }

    void finish() override { finished_ = true; }

private:
    static size_t index(Upload kind) { return static_cast<size_t>(kind); }

    [[nodiscard]] int64_t date() const { return system_ ? system_.call(&SystemApi::date) : 0; }
    [[nodiscard]] BackOff& back_off(Upload kind) { return store_.backlog.back_offs[index(kind)]; }

    /// All zero if the system cannot make one.
    [[nodiscard]] Uuid random_uuid() const {
        Uuid uuid; // With no system, it is never stored or sent.
        if (system_ && !system_.call(&SystemApi::random, reinterpret_cast<std::byte*>(&uuid), uint32_t{sizeof uuid})) {
            log_.warning("the system gives no random numbers, so nothing is uploaded");
            return {};
        }
        return uuid.of_version(4);
    }

    void take_answers(const UploadRequests& requests) {
        if (requests.with_text && reports_) {
            reports_->answer(*requests.with_text);
            store_.save();
        }
        for (const Upload kind : abi::upload_kinds) {
            const std::optional<bool> granted = requests.consents[index(kind)];
            Grant& grant = store_.consents[kind];
            if (!granted || recipients_[index(kind)] == 0 || (grant.recipient != 0 && grant.given() == *granted))
                continue;
            grant = {recipients_[index(kind)], *granted ? random_uuid() : Uuid{}, *granted ? date() : 0};
            if (kind == Upload::crash_reports)
                store_.consents.earlier_reports = ReportQueue::present(*granted ? crash_reports() : Reports());
            store_.save(true);
            follow_consents();
        }
    }

    using Reports = abi::Ref<abi::ReportsApi>;
    [[nodiscard]] Reports crash_reports() const { return system_ ? abi::find<abi::ReportsApi>(host_) : Reports(); }

    void add_event(std::string_view name, std::string_view values, int64_t now) {
        if (events_) return events_->add(name, values, now);
        if (https_ || !store_.consents[Upload::statistics].given()) return;
        std::string line;
        Json(line).raw({}, name).raw({}, values);
        log_.info("statistics: %s", line.c_str());
    }

    void work_store(bool wait) {
        while (store_.work(wait)) follow_consents();
    }

    /// Drops all that was gathered under another id, and starts or stops gathering.
    void follow_consents() {
        Backlog& backlog = store_.backlog;
        for (const Upload kind : abi::upload_kinds) {
            Grant& grant = store_.consents[kind];
            if (grant.recipient != 0 && grant.recipient != recipients_[index(kind)]) { // They agreed to another host.
                grant = {};
                store_.save(true);
            }
            if (std::exchange(backlog.players[index(kind)], grant.player) == grant.player) continue;
            if (sending_ == kind) cancel();
            if (kind == Upload::statistics) {
                events_.reset();
                backlog.events.clear();
                backlog.sessions = 0;
            } else {
                reports_.reset();
                backlog.fates.clear();
            }
            store_.save();
        }
        if (!https_) return;
        const Grant& statistics = store_.consents[Upload::statistics];
        if (statistics.given() && !events_) {
            if (const Uuid seed = random_uuid(); seed != Uuid{})
                events_.emplace(sender_, statistics, backlog, seed, locale_, date());
        }
        if (store_.consents[Upload::crash_reports].given() && !reports_)
            reports_.emplace(crash_reports(), store_.consents, backlog);
    }

    [[nodiscard]] std::optional<Upload> due(int64_t now) {
        if (reports_ && reports_->due() && !back_off(Upload::crash_reports).all.holds(now))
            return Upload::crash_reports;
        if (events_ && events_->batch_due(now) && !back_off(Upload::statistics).all.holds(now))
            return Upload::statistics;
        return std::nullopt;
    }

    void send(int64_t now, bool wait) {
        if (sending_) take_reply(now);
        if (sending_ || finished_) return;
        if (!due(now)) {
            checking_ = false;
            return;
        }
        // A save comes first, since it finds out whether another copy of the game has withdrawn.
        if (!std::exchange(checking_, true)) store_.save();
        work_store(wait);
        if (!store_.idle()) return;
        checking_ = false;
        if (const std::optional<Upload> kind = due(now)) post(*kind, now);
    }

    void post(Upload kind, int64_t now) {
        const bool statistics = kind == Upload::statistics;
        const std::string body = statistics ? events_->batch()
                                            : reports_->envelope(sender_, store_.consents[kind].player, now,
                                                                 !back_off(kind).attachments.holds(now));
        if (body.empty()) return reports_->finish_envelope();
        const std::string& url = sender_.settings.url(kind);
        const abi::HttpsRequest request{
            .url = url.c_str(),
            .content_type = statistics ? "application/json" : "application/x-sentry-envelope",
            .body = abi::array_of(std::as_bytes(std::span(body))),
            .seconds = 30 + static_cast<uint32_t>(body.size() / 4096), // A poor connection carries 4 KB in a second.
            .loopback = formats::upload_host(url).value_or(formats::UploadHost{}).loopback};
        https_.call(&HttpsApi::post, &request);
        sending_ = kind;
        patience_ = {};
        patience_.extend(now, request.seconds * one_second);
    }

    void take_reply(int64_t now) {
        const Upload kind = *sending_;
        abi::HttpsAnswer answer;
        if (!https_.call(&HttpsApi::answer, &answer)) {
            if (patience_.holds(now)) return;
            answer.reason = "it did not answer in time";
            cancel();
        }
        sending_.reset();
        const uint64_t chance = scramble(store_.consents[kind].player.low + static_cast<uint64_t>(now));
        const BackOff::Outcome outcome = back_off(kind).follow(answer, now, chance);
        store_.save();
        if (outcome != BackOff::Outcome::retry)
            kind == Upload::statistics ? events_->finish_batch(now) : reports_->finish_envelope();

        // Being offline is no fault, so each kind says once what is wrong.
        if (outcome == BackOff::Outcome::accepted || std::exchange(told_[index(kind)], answer.status) == answer.status)
            return;
        const char* what = kind == Upload::statistics ? "statistics" : "crash reports";
        if (outcome == BackOff::Outcome::refused) {
            log_.warning("the server refused %s with HTTP %u; check its address and key in game.toml", what,
                         answer.status);
        } else if (answer.status != 0) {
            log_.info("%s will be sent later: the server answered HTTP %u", what, answer.status);
        } else {
            log_.info("%s will be sent later: %s", what, answer.reason);
        }
    }

    void cancel() {
        if (std::exchange(sending_, std::nullopt)) https_.call(&HttpsApi::cancel);
    }

    abi::Module* host_;
    Log log_;
    Sender sender_;
    abi::Ref<SystemApi> system_; ///< With none, consent lasts for this run.
    abi::Ref<HttpsApi> https_;   ///< With none, nothing is gathered.
    UploadStore store_;
    uint64_t recipients_[2]{}; ///< As `Grant::recipient`; 0 for a kind that is not configured.
    // Each exists only with consent.
    std::optional<EventQueue> events_;
    std::optional<ReportQueue> reports_;

    std::optional<Upload> sending_;
    Pause patience_;
    Pause saving_;
    std::optional<int64_t> last_frame_;
    uint32_t told_[2]{UINT32_MAX, UINT32_MAX}; ///< The last status that was logged.
    char locale_[sizeof(abi::DeviceStatus::locale) + 1]{};
    bool replaying_;
    bool loaded_ = false;
    bool observed_ = false; ///< The tick under way has only this device's input.
    bool checking_ = false;
    bool finished_ = false;
};

} // namespace

[[gnu::weak]] Uploads* pipit_new_uploads(abi::Module* host, const Assets& assets, const std::string& game,
                                         bool replaying) {
    const formats::PackEntry* entry = assets.pack().find(formats::UploadSettings::id);
    if (!entry) return nullptr;
    Sender sender{assets.settings(), assets.pack_id()};
    Archive archive(entry->blob);
    archive.parts(sender.settings);
    if (!archive.finished()) return nullptr;
    return new Uploader(host, std::move(sender), game, replaying);
}

} // namespace pipit::engine
