// The framework's classes, as far as a game uses them.

#include <gtest/gtest.h>

#include "platform/android/phone.hpp"

namespace pipit::test {
namespace {

/// A method whose answer does not depend on its object or arguments.
FakeJava::Method gives(const auto& answer) {
    return [answer](JavaObject&, Arguments) -> Any {
        if constexpr (std::invocable<decltype(answer)>) {
            return answer();
        } else {
            return answer;
        }
    };
}

Object described(const char* type, const Anys& values) {
    Object object = new_object(type);
    object->text = words_of(values);
    return object;
}

Any add_to_text(JavaObject& self, Arguments arguments) {
    self.text += " " + words_of(arguments);
    return {};
}

Object display_mode(int id, int width, float rate) {
    return new_object(
        "Display$Mode",
        {{"getModeId", id}, {"getPhysicalWidth", width}, {"getPhysicalHeight", 2 * width}, {"getRefreshRate", rate}});
}

Object vibrator(bool exists) { return new_object("Vibrator", {{"hasVibrator", exists}}); }

} // namespace

Object input_device(int sources, int keyboard_type, bool has_stick, bool rumbles) {
    return new_object("InputDevice", {{"getSources", sources},
                                      {"getKeyboardType", keyboard_type},
                                      {"getMotionRange", has_stick ? new_object("InputDevice$MotionRange") : nullptr},
                                      {"getVibrator", vibrator(rumbles)}});
}

Object Phone::insets() const {
    // Turned to the left, the phone has its top on the picture's left.
    constexpr PixelRect notches[] = {{80, 0, 120, 30}, {0, 80, 30, 120}, {80, 370, 120, 400}, {370, 80, 400, 120}};
    const PixelRect notch = notches[rotation];
    const Object rect = new_object(
        "Rect", {{"left", notch.left}, {"top", notch.top}, {"right", notch.right}, {"bottom", notch.bottom}});
    const Object cutout = new_object("DisplayCutout", {{"getBoundingRects", new_object("List", {}, {rect})},
                                                       {"getSafeInsetTop", rotation == 0 ? 30 : 0},
                                                       {"getSafeInsetLeft", rotation == 1 ? 30 : 0},
                                                       {"getSafeInsetBottom", rotation == 2 ? 30 : 0},
                                                       {"getSafeInsetRight", rotation == 3 ? 30 : 0}});
    return new_object("WindowInsets", {{"getDisplayCutout", multi_window ? nullptr : cutout},
                                       {"getStableInsetLeft", 0},
                                       {"getStableInsetTop", 24},
                                       {"getStableInsetRight", 0},
                                       {"getStableInsetBottom", 48},
                                       {"getSystemWindowInsetBottom", std::max(keyboard_height, 48)}});
}

void Phone::define_window_classes() {
    auto& m = java.methods;
    const Object decor = new_object("View");
    m["Activity.getWindow"] =
        gives(new_object("Window", {{"getAttributes", attributes},
                                    {"getDecorView", decor},
                                    {"getInsetsController", new_object("WindowInsetsController")}}));
    m["WindowInsets$Type.systemBars"] = gives(7);
    // Until it has a window, a view is on no display.
    m["View.getRootWindowInsets"] = gives([this] { return app().window ? insets() : nullptr; });
    m["View.getDisplay"] = gives([this] {
        const Anys modes{display_mode(1, 200, 60), display_mode(2, 200, 120), display_mode(3, 200, 90),
                         display_mode(4, 100, 144)};
        return !app().window ? nullptr
                             : new_object("Display", {{"getRotation", rotation},
                                                      {"getRefreshRate", refresh_rate},
                                                      {"getMode", modes[0]},
                                                      {"getSupportedModes", new_object("[", {}, modes)}});
    });
    m["Activity.isInMultiWindowMode"] = gives([this] { return multi_window; });
    m["Context.getResources"] =
        gives(new_object("Resources", {{"getDisplayMetrics", new_object("DisplayMetrics", {{"densityDpi", 254}})}}));

    m["Choreographer.getInstance"] = gives(new_object("Choreographer"));
    m["Choreographer.postFrameCallback"] = [this](JavaObject&, Arguments callback) {
        EXPECT_FALSE(std::exchange(launch_of(callback[0].object.get()).frame_wanted, true)) << "two callbacks a frame";
        return Any();
    };
    m["Choreographer.removeFrameCallback"] = [this](JavaObject&, Arguments callback) {
        return Any(launch_of(callback[0].object.get()).frame_wanted = false);
    };
    m["Activity.getOnBackInvokedDispatcher"] = gives(new_object("OnBackInvokedDispatcher"));
    m["PipitActivity.newBackCallback"] = gives(new_object("PipitBack"));

    for (const std::string kind :
         {"DisplayManager.registerDisplayListener", "InputManager.registerInputDeviceListener"}) {
        const auto key = [kind](Arguments listener) { return kind + testing::PrintToString(listener[0].object.get()); };
        m[kind] = [this, key](JavaObject&, Arguments listener) { return Any(listeners.insert(key(listener)).second); };
        m[std::string(kind).insert(kind.find('.') + 1, "un")] = [this, key](JavaObject&, Arguments listener) {
            return Any(listeners.erase(key(listener)));
        };
    }
}

void Phone::define_device_classes() {
    auto& m = java.methods;
    m["Context.getSystemService"] = [](JavaObject&, Arguments name) {
        const std::map<std::string, const char*> classes{
            {"audio", "AudioManager"}, {"clipboard", "ClipboardManager"},      {"display", "DisplayManager"},
            {"input", "InputManager"}, {"input_method", "InputMethodManager"}, {"power", "PowerManager"}};
        if (name[0].words() == "wifi") return new_object("WifiManager");
        return name[0].words() == "vibrator" ? vibrator(true) : new_object(classes.at(name[0].words()));
    };
    m["WifiManager.createMulticastLock"] = gives(new_object("WifiManager$MulticastLock"));
    m["Context.getPackageName"] = gives(std::string("org.example.game"));
    m["Context.checkSelfPermission"] = [this](JavaObject&, Arguments name) {
        return may_vibrate && name[0].words() == "android.permission.VIBRATE" ? 0 : -1;
    };
    m["VibrationEffect.createWaveform"] = [](JavaObject&, Arguments a) { return described("VibrationEffect", a); };
    m["AudioAttributes$Builder.setUsage"] = [](JavaObject& self, Arguments usage) { return self.items = usage, Any(); };
    m["AudioAttributes$Builder.build"] = [](JavaObject& self, Arguments) {
        return described("AudioAttributes", self.items);
    };

    m["InputDevice.getDeviceIds"] = gives([this] {
        Object ids = new_object("[");
        for (const auto& [id, device] : devices) ids->items.emplace_back(id);
        return ids;
    });
    m["InputDevice.getDevice"] = [this](JavaObject&, Arguments id) {
        return devices.contains(id[0].whole()) ? devices[id[0].whole()] : nullptr;
    };

    m["Context.registerReceiver"] = [this](JavaObject&, Arguments a) {
        return a[1].object->text == "android.intent.action.BATTERY_CHANGED" ? battery : nullptr;
    };
    m["Intent.getIntExtra"] =
        m["Intent.getBooleanExtra"] = [](JavaObject& self, Arguments a) { return self.fields.at(a[0].words()); };
    m["PowerManager.getCurrentThermalStatus"] = gives([this] { return thermal_status; });
    m["Locale.getDefault"] = gives([this] {
        const Object plain = new_object("Locale", {{"toLanguageTag", locale.substr(0, locale.find("-u-"))}});
        return new_object("Locale", {{"toLanguageTag", locale}, {"stripExtensions", plain}});
    });

    m["Uri.parse"] = [](JavaObject&, Arguments a) { return described("Uri", a); };
    m["Intent.setDataAndNormalize"] = m["Intent.setType"] = m["Intent.putExtra"] = add_to_text;
    m["Intent.createChooser"] = [](JavaObject&, Arguments a) {
        return described("Intent", {std::string("chooser"), a[0]});
    };
    m["Context.startActivity"] = gives([this] { return has_browser ? Any() : throw JavaException(); });
}

void Phone::define_sound_classes() {
    auto& m = java.methods;
    m["AudioManager.getMode"] = gives([this] { return audio_mode; });
    m["AudioManager.getActivePlaybackConfigurations"] = gives([this] {
        std::vector<int> usages = other_players;
        if (stream && stream->started) usages.push_back(sdk < 31 ? 1 : stream->settings["Usage"]);
        Object players = new_object("List");
        for (const int usage : usages) {
            players->items.emplace_back(
                new_object("AudioPlaybackConfiguration",
                           {{"getAudioAttributes", new_object("AudioAttributes", {{"getUsage", usage}})}}));
        }
        return players;
    });
    m["AudioManager.requestAudioFocus"] = gives([this] { return has_audio_focus = true; });
    m["AudioManager.abandonAudioFocus"] = gives([this] { return has_audio_focus = false, 1; });
}

void Phone::define_text_classes() {
    auto& m = java.methods;
    m["String.<init>"] = [](JavaObject&, Arguments bytes) {
        std::string text;
        for (const Any& byte : bytes[0].object->items) text += static_cast<char>(byte.whole());
        return text;
    };
    m["String.getBytes"] = [](JavaObject& self, Arguments) {
        return new_object("[", {}, Anys(self.text.begin(), self.text.end()));
    };
    m["Object.toString"] = m["TextView.getText"] = [](JavaObject& self, Arguments) { return self.text; };
    m["List.size"] = [](JavaObject& self, Arguments) { return self.items.size(); };
    m["List.get"] = [](JavaObject& self, Arguments at) { return self.items.at(at[0].whole()); };
    m["Queue.poll"] = [](JavaObject& self, Arguments) {
        if (self.items.empty()) return Any();
        Any first = self.items.front();
        self.items.erase(self.items.begin());
        return first;
    };

    m["ClipData.newPlainText"] = [](JavaObject&, Arguments a) { return described("ClipData", {a[1]}); };
    m["ClipboardManager.setPrimaryClip"] = [this](JavaObject&, Arguments clip) {
        return clipboard = clip[0].object->text, Any();
    };
    m["ClipboardManager.getPrimaryClip"] = gives([this] {
        return clipboard
                   ? new_object("ClipData", {{"getItemAt", new_object("ClipData$Item", {{"getText", *clipboard}})}})
                   : nullptr;
    });

    m["Activity.addContentView"] = [this](JavaObject&, Arguments view) { return Any(text_view = view[0].object); };
    m["TextView.setText"] = [](JavaObject& self, Arguments text) { return self.text = text[0].words(), Any(); };
    m["TextView.length"] = [](JavaObject& self, Arguments) { return self.text.size(); };
    m["View.requestFocus"] = gives(true);
    m["View.getWindowToken"] = gives(new_object("IBinder"));
    m["InputMethodManager.showSoftInput"] = gives([this] { return keyboard_height = 160; });
    m["InputMethodManager.hideSoftInputFromWindow"] = gives([this] { return keyboard_height = 0; });
}

} // namespace pipit::test
