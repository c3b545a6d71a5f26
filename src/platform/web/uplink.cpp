// Uploads from a page, through js/uploads.js.

#include "platform/common/uplink.hpp"

#include "platform/web/bridge.hpp"

using pipit::abi::StorageAction;
using pipit::abi::StorageError;

PIPIT_FROM_SCRIPT(post)
void script_post(const char* url, const char* content_type, const std::byte* body, uint32_t size);
/// The status, or -1 while it goes on. It gives Retry-After, the rate limits and the reason.
PIPIT_FROM_SCRIPT(post_answer) int32_t script_post_answer();
PIPIT_FROM_SCRIPT(cancel_post) void script_cancel_post();
PIPIT_FROM_SCRIPT(date) double script_date();
PIPIT_FROM_SCRIPT(fill_random) void script_fill_random(std::byte* out, uint32_t count);
/// It gives the system, and the browser with its version.
PIPIT_FROM_SCRIPT(name_system) void script_name_system();
/// A read gives the file, or null.
PIPIT_FROM_SCRIPT(local_step)
StorageError script_local_step(StorageAction action, const char* folder, const char* name, const char* new_name,
                               const std::byte* bytes, uint32_t size);

namespace pipit::platform::web {
namespace {

/// Files in `localStorage`. Unlike IndexedDB it answers at once, so a page that is closing keeps its last events.
class LocalDisk final : public Disk {
public:
    std::string choose_folder(const char* name) override {
        folder_ = name;
        return "localStorage";
    }

    DiskResult run(const abi::StorageStep& step, DiskFile& file) override {
        const StorageError error = script_local_step(step.action, folder_.c_str(), step.name, step.new_name,
                                                     step.bytes.data, step.bytes.count);
        if (error != StorageError::none) return {error, "it is full or blocked"};
        Buffer<char> bytes;
        file.exists = step.action == StorageAction::read && receive(bytes);
        if (!bytes.empty()) std::memcpy(file.bytes.extend(bytes.size()), bytes.data(), bytes.size());
        return {};
    }

private:
    std::string folder_;
};

std::string receive_text() {
    Buffer<char> text;
    receive(text);
    return {text.data(), text.size()};
}

Uplink::Names system_names() {
    script_name_system();
    return {receive_text(), "", receive_text()};
}

class PageUplink final : public Uplink {
public:
    PageUplink() : Uplink(std::make_unique<LocalDisk>(), false, system_names()) {}

private:
    abi::Ref<abi::HttpsApi> https() override {
        static constexpr abi::HttpsApi table{.post =
                                                 [](void*, const abi::HttpsRequest* request) {
                                                     script_post(request->url, request->content_type,
                                                                 request->body.data, request->body.count);
                                                 },
                                             .answer = abi::thunk<&PageUplink::answer>,
                                             .cancel = [](void*) { script_cancel_post(); }};
        return {&table, this};
    }
    int64_t date() override { return static_cast<int64_t>(script_date()); }
    bool random(std::byte* out, uint32_t count) override {
        script_fill_random(out, count);
        return true;
    }

    bool answer(abi::HttpsAnswer* out) {
        const int32_t status = script_post_answer();
        if (status < 0) return false;
        for (std::string& text : texts_) text = receive_text();
        out->status = static_cast<uint32_t>(status);
        out->retry_after = texts_[0].c_str();
        out->rate_limits = texts_[1].c_str();
        out->reason = texts_[2].c_str();
        return true;
    }

    std::string texts_[3];
};

} // namespace
} // namespace pipit::platform::web

[[gnu::weak]] pipit::platform::Uplink* pipit_new_uplink() { return new pipit::platform::web::PageUplink; }
