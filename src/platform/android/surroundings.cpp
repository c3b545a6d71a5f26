#include "platform/android/surroundings.hpp"

#include <pipit/base/math.hpp>

namespace pipit::platform::android {
namespace {

void ask_battery(const Java& java, Surroundings& found) {
    // With no receiver, this only fetches the last broadcast.
    jobject filter = java.call("android/content/IntentFilter.<init>(Ljava/lang/String;)V",
                               {java.string("android.intent.action.BATTERY_CHANGED")})
                         .l;
    jobject news = java.call(java.activity(),
                             "android/content/Context.registerReceiver(Landroid/content/BroadcastReceiver;"
                             "Landroid/content/IntentFilter;)Landroid/content/Intent;",
                             {jobject{}, filter})
                       .l;
    const auto extra = [&](const char* name) {
        return java.call(news, "android/content/Intent.getIntExtra(Ljava/lang/String;I)I", {java.string(name), 0}).i;
    };
    const int32_t scale = extra("scale");
    found.has_battery = scale > 0 && java.call(news, "android/content/Intent.getBooleanExtra(Ljava/lang/String;Z)Z",
                                               {java.string("present"), true})
                                         .z;
    if (!found.has_battery) return;
    found.battery_percent = static_cast<uint8_t>(clamp(extra("level") * 100 / scale, 0, 100));
    found.charging = extra("plugged") != 0;
}

Thermal ask_thermal(const Java& java) {
    // None, light, moderate, severe, and then critical and worse.
    constexpr Thermal by_status[] = {Thermal::normal, Thermal::warm, Thermal::hot, Thermal::hot, Thermal::critical};
    return by_status[clamp(java.call(java.service("power"), "android/os/PowerManager.getCurrentThermalStatus()I").i, 0,
                           4)];
}

/// `AudioManager.isMusicActive` would be true for the game's own stream, so the players are counted.
void ask_sound(const Java& java, bool sounding, Surroundings& found) {
    constexpr int32_t usage_media = 1, usage_alarm = 4, mode_ringing = 1, mode_in_call = 2;
    jobject manager = java.service("audio");
    jobject players =
        java.call(manager, "android/media/AudioManager.getActivePlaybackConfigurations()Ljava/util/List;").l;
    int32_t media = 0;
    for (int32_t i = java.call(players, "java/util/List.size()I").i; i-- > 0;) {
        const Java::Scope scope(java);
        jobject player = java.call(players, "java/util/List.get(I)Ljava/lang/Object;", {i}).l;
        jobject attributes =
            java.call(player,
                      "android/media/AudioPlaybackConfiguration.getAudioAttributes()Landroid/media/AudioAttributes;")
                .l;
        const int32_t usage = java.call(attributes, "android/media/AudioAttributes.getUsage()I").i;
        media += usage == usage_media;
        sounding = sounding && usage != usage_game;
        found.call_or_alarm = found.call_or_alarm || usage == usage_alarm;
    }
    // Older systems list every AAudio stream as media. If ours is not there as a game's, it is one of those.
    found.music = media > (sounding ? 1 : 0);
    // Not a voice chat, which people play over.
    const int32_t mode = java.call(manager, "android/media/AudioManager.getMode()I").i;
    found.call_or_alarm = found.call_or_alarm || mode == mode_ringing || mode == mode_in_call;
}

} // namespace

Surroundings survey(const Java& java, int32_t sdk, bool sounding) {
    const Java::Scope scope(java);
    Surroundings found;
    ask_battery(java, found);
    if (sdk >= 29) found.thermal = ask_thermal(java);
    ask_sound(java, sounding, found);
    return found;
}

} // namespace pipit::platform::android
