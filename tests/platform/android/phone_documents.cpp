// The Storage Access Framework. A tree's URI and a document's id are each the path of a real folder or file.

#include <fcntl.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "platform/android/phone.hpp"

namespace pipit::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view columns[] = {"flags", "_size", "mime_type", "_display_name", "document_id"};

Any row_of(const fs::path& file) {
    const bool folder = fs::is_directory(file);
    return new_object("[", {},
                      {Any(), folder ? Any() : Any(std::to_string(fs::file_size(file))),
                       std::string(folder ? "vnd.android.document/directory" : "application/octet-stream"),
                       file.filename().string(), file.string()});
}

} // namespace

void Phone::define_document_classes() {
    auto& m = java.methods;
    m["Context.getCacheDir"] = [this](JavaObject&, Arguments) { return with_text("File", files_ + "/cache"); };
    m["Context.getContentResolver"] = [](JavaObject&, Arguments) { return new_object("ContentResolver"); };
    m["DocumentsContract.getTreeDocumentId"] = [](JavaObject&, Arguments tree) { return tree[0].object->text; };
    for (const bool children : {false, true}) {
        m[children ? "DocumentsContract.buildChildDocumentsUriUsingTree"
                   : "DocumentsContract.buildDocumentUriUsingTree"] = [children](JavaObject&, Arguments a) {
            return with_text("Uri", a[1].words(), {{"tree", a[0]}, {"children", children}});
        };
    }
    const auto check_grant = [this](const Object& uri) {
        const std::string tree = uri->fields.at("tree").object->text;
        if ((tree != fresh_grant_ && !lasting_grants.contains(tree)) || !fs::exists(uri->text)) throw JavaException();
        EXPECT_TRUE(uri->text.starts_with(tree));
    };
    m["ContentResolver.query"] = [this, check_grant](JavaObject&, Arguments a) {
        const Object& uri = a[0].object;
        check_grant(uri);
        Object cursor = new_object("Cursor", {{"row", -1}});
        if (uri->fields.at("children").whole()) {
            EXPECT_FALSE(java.on_ui_thread()) << "a folder is listed on the UI thread";
            for (const auto& file : fs::directory_iterator(uri->text)) cursor->items.push_back(row_of(file));
        } else {
            cursor->items = {row_of(uri->text)};
        }
        ++open_cursors_;
        return cursor;
    };
    m["Cursor.close"] = [this](JavaObject&, Arguments) { return --open_cursors_; };
    m["Cursor.moveToNext"] = [](JavaObject& self, Arguments) {
        return ++self.fields["row"].number < self.items.size();
    };
    m["Cursor.getColumnIndex"] = [](JavaObject&, Arguments name) {
        return std::ranges::find(columns, name[0].words()) - std::begin(columns);
    };
    m["Cursor.getString"] = [](JavaObject& self, Arguments column) {
        return self.items.at(self.fields["row"].whole()).object->items.at(column[0].whole());
    };
    m["ContentResolver.openFileDescriptor"] = [check_grant](JavaObject&, Arguments a) {
        check_grant(a[0].object);
        EXPECT_EQ(a[1].words(), "r");
        return new_object("ParcelFileDescriptor",
                          {{"detachFd", open(a[0].object->text.c_str(), O_RDONLY | O_CLOEXEC)}});
    };
    m["ContentResolver.takePersistableUriPermission"] = [this](JavaObject&, Arguments a) {
        EXPECT_EQ(a[0].object->text, fresh_grant_);
        return lasting_grants.insert(fresh_grant_).second;
    };
    m["ContentResolver.releasePersistableUriPermission"] = [this](JavaObject&, Arguments a) {
        return lasting_grants.erase(a[0].object->text);
    };
}

void Phone::answer_picker(const std::string& tree) {
    const std::lock_guard lock(mutex);
    fresh_grant_ = tree;
    // As PipitActivity.onActivityResult does.
    app().object->fields["folderAnswer"] =
        new_object("Intent", {{"getData", tree.empty() ? nullptr : with_text("Uri", tree)}});
}

} // namespace pipit::test
