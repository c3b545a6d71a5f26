#include "engine/loading/loading.hpp"

#include "base/part.hpp"
#include "engine/loading/requests.hpp"
#include "engine/textures/library.hpp"

namespace pipit::engine {
namespace {

using abi::PlayerFolderApi;

/// `value` is new. False if the bytes are damaged.
bool load(std::span<const std::byte> bytes, auto& value) {
    if (bytes.empty()) return true;
    Archive archive(bytes);
    archive.parts(value);
    return archive.finished();
}

class Loader final : public Loading {
public:
    Loader(abi::Module* host, Assets& assets, const std::string& game, bool replaying)
        : log_(abi::log_of(host)),
          replaying_(replaying),
          folder_(with_player_files ? abi::find<PlayerFolderApi>(host) : abi::Ref<PlayerFolderApi>()),
          origins_(assets),
          workshop_(host, game) {
        if (with_textures) library_.emplace(ledger_, origins_, workshop_, assets, log_, replaying);
        if (folder_) folder_.call(&PlayerFolderApi::recall, game.c_str());
    }

    std::unique_ptr<LoadingPort> open_port() override {
        return std::make_unique<Requests>(ledger_, news_, origins_, library_ ? library_->api() : abi::Interface());
    }

    void begin_frame() override { worked_in_frame_ = false; }
    void catch_up() override {
        workshop_.wait();
        begin_frame();
    }

    std::span<const std::byte> observe() override {
        news_ = {};
        parcel_.clear();
        work();
        if (!news_.empty()) Archive(parcel_).parts(news_);
        return parcel_;
    }

    void receive(std::span<const std::byte> parcel) override {
        news_ = {};
        work();
        if (!load(parcel, news_)) {
            log_.error("what this recording says of loaded files cannot be read; it is damaged or needs a newer Pipit");
            news_ = {};
        }
        for (FileNews& file : news_.files) read_again(file);
        for (const uint32_t id : ledger_.apply(news_)) renew(id);
    }

    void commit(LoadingPort& port) override {
        auto& requests = static_cast<Requests&>(port);
        std::vector<std::pair<uint32_t, uint64_t>> replaced;
        for (TextureRecord& record : requests.textures) {
            const TextureRecord* old = ledger_.find(record.id);
            if (old) replaced.emplace_back(old->id, old->content);
            if (library_ && (old || record.origin != abi::TextureOrigin::assets)) library_->forget(record.id);
            ledger_.set(std::move(record));
        }
        // The same tick may have asked for them again.
        for (const auto& [id, content] : replaced) {
            if (!ledger_.find(id) || ledger_.find(id)->content != content) origins_.discard(content);
        }
        for (FileRequest& request : requests.files) ledger_.file_queue.push_back(std::move(request));
        if (requests.asks && ledger_.folder != FolderState::asking) {
            ledger_.folder = FolderState::asking;
            if (folder_ && !replaying_) folder_.call(&PlayerFolderApi::ask);
        }
        requests.clear();
    }

    [[nodiscard]] bool has_textures() const override { return !ledger_.textures.empty(); }
    bool take_change() override { return library_ && std::exchange(library_->changed, false); }

    std::span<const std::byte> save() override {
        saved_.clear();
        if (!ledger_.blank()) Archive(saved_).parts(ledger_);
        return saved_;
    }

    [[nodiscard]] bool fits(std::span<const std::byte> saved) const override {
        Ledger ledger;
        return load(saved, ledger);
    }

    void restore(std::span<const std::byte> saved) override {
        workshop_.wait();
        workshop_.files.clear();
        workshop_.textures.clear();
        news_ = {};
        Ledger other;
        load(saved, other);
        std::swap(ledger_, other);
        for (const auto& [id, record] : other.textures) {
            if (!ledger_.find(id)) renew(id);
        }
        for (const auto& [id, record] : ledger_.textures) {
            if (!other.find(id) || *other.find(id) != record) renew(id);
        }
    }

private:
    /// Hears of the last batch, and starts the next.
    void work() {
        if (worked_in_frame_ || !workshop_.idle()) return;
        const bool threaded = workshop_.threaded(); // It is not known before the first batch.
        if (!threaded) start_batch();
        if (!threaded && workshop_.threaded()) return;
        const bool worked = workshop_.has_tasks();
        worked_in_frame_ = worked && workshop_.setup().pace != abi::Pace::ticks;
        if (!worked) workshop_.folder.doubt();

        if (library_ && !replaying_) library_->report(news_);
        for (FileTask& task : workshop_.files) {
            if (task.done) news_.files.push_back(std::move(task.news));
        }
        workshop_.files.clear();
        follow_folder();
        std::vector<TextureTask> tasks = std::move(workshop_.textures);
        workshop_.textures.clear();
        for (const uint32_t id : ledger_.apply(news_)) forget(id);
        if (library_) library_->upload_results(tasks);

        tasks.clear(); // Before the next batch takes as much memory again.
        if (threaded) start_batch();
    }

    void start_batch() {
        // The first folder is waited for.
        const bool reads_folder = ledger_.folder != FolderState::asking || seen_choices_ > 0;
        if (library_) library_->plan(reads_folder);
        for (const FileRequest& request : ledger_.file_queue) {
            if (replaying_ || !reads_folder || workshop_.files.size() == Workshop::most_tasks) break;
            workshop_.files.push_back({{request}});
        }
        if (workshop_.has_tasks()) workshop_.start();
    }

    void follow_folder() {
        uint32_t choices = 0;
        const FolderState state = folder_ ? folder_.call(&PlayerFolderApi::poll, &choices) : FolderState::none;
        const bool chosen = std::exchange(seen_choices_, choices) != choices;
        if (chosen) {
            workshop_.folder.reset();
            news_.files.clear(); // They are from the last folder. Their requests stay in the queue.
        }
        // A snapshot may be from before the folder that is open.
        const bool new_to_game = chosen || (choices > 0 && ledger_.choices == 0);
        if (!replaying_ && (new_to_game || state != ledger_.folder)) news_.folder = FolderNews{state, new_to_game};
    }

    /// A recording has only the hash of what was read.
    void read_again(FileNews& file) {
        if (!with_player_files || file.request.listing || !file.error.empty()) return;
        FileTask task{{file.request}};
        workshop_.run(task);
        const bool same = task.news.error.empty() && task.news.hash == file.hash;
        if (same) {
            file.bytes = std::move(task.news.bytes);
            return;
        }
        file.error = task.news.error.empty() ? file.request.path + ": it is not as it was" : task.news.error;
        if (std::exchange(complained_, true)) return;
        log_.error("%s. The recorded run read that file, so give the replay the same folder with --player-folder DIR",
                   file.error.c_str());
    }

    /// What the ledger says of a texture of the pack has no bearing on its picture.
    void forget(uint32_t id) {
        if (library_ && !origins_.is_asset(id)) library_->forget(id);
    }
    void renew(uint32_t id) {
        forget(id);
        if (library_) library_->bring_back(id);
    }

    Log log_;
    bool replaying_;
    abi::Ref<PlayerFolderApi> folder_;
    uint32_t seen_choices_ = 0; ///< The platform's count.
    bool worked_in_frame_ = false;
    bool complained_ = false;
    Ledger ledger_;
    News news_;
    Buffer<std::byte> parcel_;
    Buffer<std::byte> saved_;
    Origins origins_;
    Workshop workshop_;
    Part<TextureLibrary, with_textures> library_;
};

} // namespace

[[gnu::weak]] Loading* pipit_new_loading(abi::Module* host, Assets& assets, const std::string& game, bool replaying) {
    return new Loader(host, assets, game, replaying);
}

} // namespace pipit::engine
