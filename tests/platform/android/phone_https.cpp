// HttpURLConnection, with a server behind it that gives one status.

#include <gtest/gtest.h>

#include "platform/android/phone.hpp"

namespace pipit::test {

void Phone::define_https_classes() {
    auto& m = java.methods;
    m["Context.getNoBackupFilesDir"] = [this](JavaObject&, Arguments) {
        return with_text("File", files_ + "/no_backup");
    };
    m["URL.openConnection"] = [](JavaObject&, Arguments) {
        return new_object("HttpURLConnection", {{"stream", new_object("OutputStream")}});
    };
    m["HttpURLConnection.setFixedLengthStreamingMode"] = [](JavaObject& self, Arguments size) {
        return self.fields["length"] = size[0];
    };
    m["URLConnection.getOutputStream"] = [this](JavaObject& self, Arguments) {
        EXPECT_FALSE(java.on_ui_thread()) << "the network is used on the UI thread";
        if (http_status == 0) throw JavaException();
        return self.fields["stream"];
    };
    m["OutputStream.write"] = [](JavaObject& self, Arguments bytes) {
        for (const Any& byte : bytes[0].object->items) self.text += static_cast<char>(byte.whole());
        return Any();
    };
    m["HttpURLConnection.getResponseCode"] = [this](JavaObject& self, Arguments) {
        EXPECT_EQ(static_cast<int>(self.fields["stream"].object->text.size()), self.fields["length"].whole());
        return http_status;
    };
    m["URLConnection.getHeaderField"] = [](JavaObject&, Arguments name) {
        return name[0].words() == "Retry-After" ? Any(std::string("600")) : Any();
    };
    m["HttpURLConnection.disconnect"] = [this](JavaObject& self, Arguments) {
        return posts.emplace_back(self.fields["stream"].object);
    };
}

} // namespace pipit::test
