#include "platform/android/folder.hpp"

#include <cstdlib>
#include <cstring>

#include "platform/posix/posix_files.hpp"

namespace pipit::platform::android {
namespace {

constexpr int32_t folder_request = 0x7069; // As in PipitActivity.
constexpr int32_t read_permission = 1;
constexpr char answer_field[] = "pipit/PipitActivity.folderAnswer:Landroid/content/Intent;";
constexpr char provider_refuses[] = "its provider refuses; it may have been moved, or access withdrawn";

jobject resolver(const Java& java) {
    return java.call(java.activity(), "android/content/Context.getContentResolver()Landroid/content/ContentResolver;")
        .l;
}

jobject document_uri(const Java& java, jobject tree, jobject id) {
    return java
        .call(
            "static android/provider/DocumentsContract.buildDocumentUriUsingTree("
            "Landroid/net/Uri;Ljava/lang/String;)Landroid/net/Uri;",
            {tree, id})
        .l;
}

/// The rows of a query, one at a time.
class Rows {
public:
    Rows(const Java& java, jobject uri)
        : java_(java),
          cursor_(java.call(uri ? resolver(java) : nullptr,
                            "android/content/ContentResolver.query(Landroid/net/Uri;[Ljava/lang/String;"
                            "Landroid/os/Bundle;Landroid/os/CancellationSignal;)Landroid/database/Cursor;",
                            {uri, jobject{}, jobject{}, jobject{}})
                      .l) {}
    Rows(const Rows&) = delete;
    ~Rows() { java_.call(cursor_, "android/database/Cursor.close()V"); }

    explicit operator bool() const { return cursor_ != nullptr; }
    [[nodiscard]] bool next() const { return java_.call(cursor_, "android/database/Cursor.moveToNext()Z").z; }
    [[nodiscard]] int32_t column(const char* name) const {
        return java_.call(cursor_, "android/database/Cursor.getColumnIndex(Ljava/lang/String;)I", {java_.string(name)})
            .i;
    }
    [[nodiscard]] std::string text(int32_t column) const {
        if (column < 0) return {};
        return java_.text(java_.call(cursor_, "android/database/Cursor.getString(I)Ljava/lang/String;", {column}).l);
    }

private:
    const Java& java_;
    jobject cursor_;
};

} // namespace

/// Java on the calling thread, which is attached meanwhile unless it is the UI thread.
class Folder::Visit {
public:
    explicit Visit(const Folder& folder)
        : vm_(std::this_thread::get_id() == folder.ui_thread_ ? nullptr : folder.activity_.vm) {
        JNIEnv* env = folder.activity_.env;
        if (vm_ && vm_->AttachCurrentThread(&env, nullptr) != JNI_OK) return;
        scope_.emplace(java.emplace(env, folder.activity_.clazz, folder.log_));
    }
    Visit(const Visit&) = delete;
    ~Visit() {
        scope_.reset();
        if (vm_ && java) vm_->DetachCurrentThread();
    }

    std::optional<Java> java;

private:
    JavaVM* vm_;
    std::optional<Java::Scope> scope_;
};

Folder::Folder(ANativeActivity& activity, const Java& java, Log log)
    : PlayerFolder(log),
      activity_(activity),
      java_(java),
      note_(activity.internalDataPath + std::string("/player-folder")) {}

const char* Folder::open(const std::string& place) {
    const Java::Scope scope(java_);
    jobject tree = java_.uri(place);
    jobject root =
        java_
            .call("static android/provider/DocumentsContract.getTreeDocumentId(Landroid/net/Uri;)Ljava/lang/String;",
                  {tree})
            .l;
    if (!root || !Rows(java_, document_uri(java_, tree, root)).next()) return provider_refuses;
    tree_ = place;
    ids_ = {{"", java_.text(root)}};
    return nullptr;
}

const char* Folder::list(const char* path) {
    const Visit visit(*this);
    jobject id = visit.java ? document(*visit.java, path) : nullptr;
    if (!id) return provider_refuses;
    const Java& java = *visit.java;
    const Rows rows(java, java.call("static android/provider/DocumentsContract.buildChildDocumentsUriUsingTree("
                                    "Landroid/net/Uri;Ljava/lang/String;)Landroid/net/Uri;",
                                    {java.uri(tree_), id})
                              .l);
    if (!rows) return provider_refuses;
    const int32_t ids = rows.column("document_id");
    const int32_t names = rows.column("_display_name");
    const int32_t types = rows.column("mime_type");
    const int32_t sizes = rows.column("_size");
    while (rows.next()) {
        const Java::Scope scope(java);
        const std::string name = rows.text(names);
        ids_[*path ? path + ('/' + name) : name] = rows.text(ids);
        add_entry(name, std::strtoull(rows.text(sizes).c_str(), nullptr, 10),
                  rows.text(types) == "vnd.android.document/directory");
    }
    return nullptr;
}

const char* Folder::read(const char* path, uint64_t offset, std::span<std::byte> out, uint64_t& file_size) {
    const Visit visit(*this);
    jobject id = visit.java ? document(*visit.java, path) : nullptr;
    if (!id) return provider_refuses;
    const Java& java = *visit.java;
    jobject parcel = java.call(resolver(java),
                               "android/content/ContentResolver.openFileDescriptor("
                               "Landroid/net/Uri;Ljava/lang/String;)Landroid/os/ParcelFileDescriptor;",
                               {document_uri(java, java.uri(tree_), id), java.string("r")})
                         .l;
    if (!parcel) return provider_refuses;
    const Descriptor file(java.call(parcel, "android/os/ParcelFileDescriptor.detachFd()I").i);
    if (read_part(*file, offset, out, file_size)) return nullptr;
    return errno == EINVAL ? "its provider gives only a stream; copy the folder to the device" : std::strerror(errno);
}

std::string Folder::recall(const char* /*game*/) { return read_note(note_); }

void Folder::remember(const std::string& place) {
    const Java::Scope scope(java_);
    java_.call(resolver(java_), "android/content/ContentResolver.takePersistableUriPermission(Landroid/net/Uri;I)V",
               {java_.uri(place), read_permission});
    if (const std::string last = read_note(note_); !last.empty() && last != place) {
        java_.call(resolver(java_),
                   "android/content/ContentResolver.releasePersistableUriPermission(Landroid/net/Uri;I)V",
                   {java_.uri(last), read_permission});
    }
    write_note(note_, place, log_);
}

bool Folder::show_picker() {
    const Java::Scope scope(java_);
    jobject intent = java_.intent("android.intent.action.OPEN_DOCUMENT_TREE");
    // A television has no picker. The activity then gets a cancellation, as well as an exception that is logged.
    java_.call(java_.activity(), "android/app/Activity.startActivityForResult(Landroid/content/Intent;I)V",
               {intent, folder_request});
    return true;
}

void Folder::watch_picker() {
    // The system may have killed the game behind the picker, and then gives the answer to a new one.
    if (std::exchange(watched_, true) && !asking()) return;
    const Java::Scope scope(java_);
    jobject intent = java_.get(java_.activity(), answer_field).l;
    if (!intent) return;
    java_.set(java_.activity(), answer_field, jobject{});
    jobject tree = java_.call(intent, "android/content/Intent.getData()Landroid/net/Uri;").l;
    choose(java_.to_text(tree));
}

jobject Folder::document(const Java& java, const char* path) const {
    const auto id = ids_.find(path);
    return id == ids_.end() ? nullptr : java.string(id->second);
}

std::string cache_folder(const Java& java) {
    return java.to_text(java.call(java.activity(), "android/content/Context.getCacheDir()Ljava/io/File;").l);
}

} // namespace pipit::platform::android
