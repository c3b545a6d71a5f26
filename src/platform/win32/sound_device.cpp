#include "platform/win32/sound_device.hpp"

#include "platform/win32/system.hpp"
// After windows.h.
#include <audioclient.h>
#include <avrt.h>
#include <mmdeviceapi.h>

namespace pipit::platform::win32 {
namespace {

/// In units of 100 ns. Windows mixes every 10 ms.
constexpr REFERENCE_TIME buffer_time = 300'000;

/// A reference to a COM object.
template <class Object>
class Com {
public:
    Com() = default;
    Com(const Com&) = delete;
    ~Com() {
        if (object_) object_->Release();
    }

    Object* operator->() const { return object_; }
    [[nodiscard]] Object** place() { return &object_; }
    [[nodiscard]] void** untyped_place() { return reinterpret_cast<void**>(&object_); }

private:
    Object* object_ = nullptr;
};

/// Hears, on a thread of Windows', that the default device has changed. It lives on the stack, so it counts nothing.
struct Listener final : IMMNotificationClient {
    std::atomic<bool> changed = false;

    HRESULT QueryInterface(REFIID id, void** out) override {
        *out = id == __uuidof(IUnknown) || id == __uuidof(IMMNotificationClient) ? this : nullptr;
        return *out ? S_OK : E_NOINTERFACE;
    }
    ULONG AddRef() override { return 1; }
    ULONG Release() override { return 1; }
    HRESULT OnDefaultDeviceChanged(EDataFlow flow, ERole role, LPCWSTR /*device*/) override {
        if (flow == eRender && role == eConsole) changed = true;
        return S_OK;
    }
    HRESULT OnDeviceStateChanged(LPCWSTR, DWORD) override { return S_OK; }
    HRESULT OnDeviceAdded(LPCWSTR) override { return S_OK; }
    HRESULT OnDeviceRemoved(LPCWSTR) override { return S_OK; }
    HRESULT OnPropertyValueChanged(LPCWSTR, const PROPERTYKEY) override { return S_OK; }
};

/// The default device, while it is open.
class Stream {
public:
    [[nodiscard]] HRESULT open(const Com<IMMDeviceEnumerator>& devices) {
        static constexpr WAVEFORMATEX format{WAVE_FORMAT_IEEE_FLOAT, 2, abi::mix_rate, 8 * abi::mix_rate, 8, 32, 0};
        constexpr DWORD flags = AUDCLNT_STREAMFLAGS_EVENTCALLBACK | AUDCLNT_STREAMFLAGS_AUTOCONVERTPCM |
                                AUDCLNT_STREAMFLAGS_SRC_DEFAULT_QUALITY;
        Com<IMMDevice> device;
        HRESULT result = devices->GetDefaultAudioEndpoint(eRender, eConsole, device.place());
        const auto then = [&result](HRESULT step) { return SUCCEEDED(result = step); };
        static_cast<void>(
            SUCCEEDED(result) &&
            then(device->Activate(__uuidof(IAudioClient), CLSCTX_ALL, nullptr, client_.untyped_place())) &&
            then(client_->Initialize(AUDCLNT_SHAREMODE_SHARED, flags, buffer_time, 0, &format, nullptr)) &&
            then(client_->SetEventHandle(hungry_.get())) && then(client_->GetBufferSize(&capacity_)) &&
            then(client_->GetService(__uuidof(IAudioRenderClient), buffer_.untyped_place())) && then(client_->Start()));
        return result;
    }

    /// Fills its buffer, and waits until it wants more. False once the device is lost.
    [[nodiscard]] bool feed(Speaker& speaker) {
        UINT32 queued = 0;
        if (FAILED(client_->GetCurrentPadding(&queued))) return false;
        if (const UINT32 room = capacity_ - queued; room > 0) {
            BYTE* samples = nullptr;
            if (FAILED(buffer_->GetBuffer(room, &samples))) return false;
            speaker.pull(reinterpret_cast<float*>(samples), room);
            if (FAILED(buffer_->ReleaseBuffer(room, 0))) return false;
        }
        WaitForSingleObject(hungry_.get(), 100);
        return true;
    }

private:
    Handle hungry_ = make_event();
    Com<IAudioClient> client_;
    Com<IAudioRenderClient> buffer_;
    UINT32 capacity_ = 0;
};

void play(Speaker& speaker, const Log& log, Background& thread) {
    Com<IMMDeviceEnumerator> devices;
    const HRESULT found = CoCreateInstance(__uuidof(MMDeviceEnumerator), nullptr, CLSCTX_ALL,
                                           __uuidof(IMMDeviceEnumerator), devices.untyped_place());
    if (FAILED(found)) return log.warning("no sound: %s", describe_error(static_cast<DWORD>(found)).c_str());

    Listener listener;
    devices->RegisterEndpointNotificationCallback(&listener);
    for (bool warned = false; thread.rest(0);) {
        listener.changed = false;
        Stream stream;
        const HRESULT opened = stream.open(devices);
        if (SUCCEEDED(opened)) {
            speaker.reopen();
            while (!listener.changed && thread.rest(0) && stream.feed(speaker)) {
            }
        } else if (!std::exchange(warned, true)) {
            warn_of_no_sound(log, describe_error(static_cast<DWORD>(opened)).c_str());
        }
        // A device that another program has to itself comes free with no notice.
        for (int rests = SUCCEEDED(opened) ? 1 : 20; rests > 0 && !listener.changed && thread.rest(100);) --rests;
    }
    devices->UnregisterEndpointNotificationCallback(&listener);
}

} // namespace

void SoundDevice::keep_open(Background& thread) {
    CoInitializeEx(nullptr, COINIT_MULTITHREADED);
    DWORD task = 0;
    HANDLE priority = AvSetMmThreadCharacteristicsW(L"Audio", &task);
    play(speaker_, log_, thread);
    if (priority) AvRevertMmThreadCharacteristics(priority);
    CoUninitialize();
}

} // namespace pipit::platform::win32
