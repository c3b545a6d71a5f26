#include "platform/android/display.hpp"

#include <android/native_window.h>
#include <android/window.h>

namespace pipit::platform::android {
namespace {

jobject decor_view(const Java& java) {
    return java.call(java.window(), "android/view/Window.getDecorView()Landroid/view/View;").l;
}

jobject display_of(const Java& java) {
    return java.call(decor_view(java), "android/view/View.getDisplay()Landroid/view/Display;").l;
}

jobject insets_of(const Java& java) {
    return java.call(decor_view(java), "android/view/View.getRootWindowInsets()Landroid/view/WindowInsets;").l;
}

int64_t pixels_of(const Java& java, jobject mode) {
    return int64_t{java.call(mode, "android/view/Display$Mode.getPhysicalWidth()I").i} *
           java.call(mode, "android/view/Display$Mode.getPhysicalHeight()I").i;
}

/// Shrinks the safe area to what four getters, of the left, top, right and bottom inset, leave.
void avoid(const Java& java, jobject insets, const char* const (&getters)[4], abi::Screen& screen) {
    const auto inset = [&](int side) { return java.call(insets, getters[side]).i; };
    screen.safe = intersection(screen.safe, {inset(0), inset(1), screen.width - inset(2), screen.height - inset(3)});
}

PixelRect first_notch(const Java& java, jobject cutout) {
    jobject list = java.call(cutout, "android/view/DisplayCutout.getBoundingRects()Ljava/util/List;").l;
    if (java.call(list, "java/util/List.size()I").i == 0) return {};
    jobject rect = java.call(list, "java/util/List.get(I)Ljava/lang/Object;", {0}).l;
    return {java.get(rect, "android/graphics/Rect.left:I").i, java.get(rect, "android/graphics/Rect.top:I").i,
            java.get(rect, "android/graphics/Rect.right:I").i, java.get(rect, "android/graphics/Rect.bottom:I").i};
}

} // namespace

void go_edge_to_edge(const Java& java, int32_t sdk) {
    constexpr int32_t cutout_on_short_edges = 1, cutout_always = 3;
    // NativeActivity asks for 16-bit colour. A format with alpha would make the window translucent.
    java.call(java.window(), "android/view/Window.setFormat(I)V", {int32_t{WINDOW_FORMAT_RGBX_8888}});
    // A full-screen theme sets this flag, and the keyboard's height would then go unreported.
    java.call(java.window(), "android/view/Window.setFlags(II)V", {0, int32_t{AWINDOW_FLAG_FULLSCREEN}});
    java.set_window_attribute("android/view/WindowManager$LayoutParams.layoutInDisplayCutoutMode:I",
                              sdk >= 30 ? cutout_always : cutout_on_short_edges);
    if (sdk >= 30) java.call(java.window(), "android/view/Window.setDecorFitsSystemWindows(Z)V", {false});
    java.call(decor_view(java),
              "android/view/View.setOnApplyWindowInsetsListener(Landroid/view/View$OnApplyWindowInsetsListener;)V",
              {java.activity()});
    hide_bars(java, sdk);
}

void hide_bars(const Java& java, int32_t sdk) {
    if (sdk < 30) {
        // IMMERSIVE_STICKY; LAYOUT_FULLSCREEN, LAYOUT_HIDE_NAVIGATION and LAYOUT_STABLE; FULLSCREEN and HIDE_NAVIGATION
        java.call(decor_view(java), "android/view/View.setSystemUiVisibility(I)V", {0x1000 | 0x700 | 0x6});
        return;
    }
    constexpr int32_t show_for_a_moment_on_swipe = 2;
    jobject controller =
        java.call(java.window(), "android/view/Window.getInsetsController()Landroid/view/WindowInsetsController;").l;
    java.call(controller, "android/view/WindowInsetsController.setSystemBarsBehavior(I)V",
              {show_for_a_moment_on_swipe});
    java.call(controller, "android/view/WindowInsetsController.hide(I)V",
              {java.call("static android/view/WindowInsets$Type.systemBars()I").i});
}

float request_refresh_rate(const Java& java, uint32_t max_fps) {
    jobject display = display_of(java);
    jobject modes = java.call(display, "android/view/Display.getSupportedModes()[Landroid/view/Display$Mode;").l;
    const int64_t pixels =
        pixels_of(java, java.call(display, "android/view/Display.getMode()Landroid/view/Display$Mode;").l);
    // A rate is enough if each frame can last a whole number of its refreshes.
    const auto enough = [max_fps](float rate) { return max_fps > 0 && rate > 0 && round_to_int(rate) % max_fps == 0; };
    float best = 0;
    int32_t best_id = 0;
    for (jsize i = 0; i < java.length(modes); ++i) {
        const Java::Scope scope(java);
        jobject mode = java.env()->GetObjectArrayElement(static_cast<jobjectArray>(modes), i);
        const float rate = java.call(mode, "android/view/Display$Mode.getRefreshRate()F").f;
        const bool better = enough(rate) ? !enough(best) || rate < best : !enough(best) && rate > best;
        if (!better || pixels_of(java, mode) != pixels) continue;
        best = rate;
        best_id = java.call(mode, "android/view/Display$Mode.getModeId()I").i;
    }
    java.set_window_attribute("android/view/WindowManager$LayoutParams.preferredDisplayModeId:I", best_id);
    return best;
}

uint32_t refresh_rate(const Java& java) {
    const int32_t rate = round_to_int(java.call(display_of(java), "android/view/Display.getRefreshRate()F").f);
    return rate > 0 ? static_cast<uint32_t>(rate) : 60;
}

abi::Screen measure_screen(const Java& java, int32_t width, int32_t height) {
    jobject resources =
        java.call(java.activity(), "android/content/Context.getResources()Landroid/content/res/Resources;").l;
    jobject metrics =
        java.call(resources, "android/content/res/Resources.getDisplayMetrics()Landroid/util/DisplayMetrics;").l;
    abi::Screen screen{
        .width = width,
        .height = height,
        // The density that Android sizes its own buttons by. Some devices misreport the physical one.
        .dpi = static_cast<float>(max(java.get(metrics, "android/util/DisplayMetrics.densityDpi:I").i, 1)),
        .refresh_rate = refresh_rate(java),
        // Android counts the device's turns the other way.
        .turns = static_cast<uint32_t>(-java.call(display_of(java), "android/view/Display.getRotation()I").i & 3),
        .safe = {0, 0, width, height},
        .format = abi::PixelFormat::rgba8888};

    jobject insets = insets_of(java);
    jobject cutout = java.call(insets, "android/view/WindowInsets.getDisplayCutout()Landroid/view/DisplayCutout;").l;
    const PixelRect notch = intersection(first_notch(java, cutout), screen.safe);
    if (!notch.empty()) screen.notch = notch;
    avoid(java, cutout,
          {"android/view/DisplayCutout.getSafeInsetLeft()I", "android/view/DisplayCutout.getSafeInsetTop()I",
           "android/view/DisplayCutout.getSafeInsetRight()I", "android/view/DisplayCutout.getSafeInsetBottom()I"},
          screen);
    // The bars stay only beside other windows. Otherwise they are reported at launch, but are on their way out.
    if (java.call(java.activity(), "android/app/Activity.isInMultiWindowMode()Z").z) {
        avoid(java, insets,
              {"android/view/WindowInsets.getStableInsetLeft()I", "android/view/WindowInsets.getStableInsetTop()I",
               "android/view/WindowInsets.getStableInsetRight()I", "android/view/WindowInsets.getStableInsetBottom()I"},
              screen);
    }
    return screen;
}

int32_t keyboard_height(const Java& java) {
    jobject insets = insets_of(java);
    const int32_t covered = java.call(insets, "android/view/WindowInsets.getSystemWindowInsetBottom()I").i;
    return covered > java.call(insets, "android/view/WindowInsets.getStableInsetBottom()I").i ? covered : 0;
}

} // namespace pipit::platform::android
