#include <pipit/privacy.hpp>

namespace pipit {

using abi::UploadFact;
using abi::UploadsApi;

Privacy::Privacy(Context& ctx) : device_(ctx.device), api_(abi::find<UploadsApi>(ctx.owner())) {}

Consent Privacy::consent(Upload kind) const {
    const auto is = [&](UploadFact fact) { return device_.has(abi::as_service(kind, fact)); };
    if (!is(UploadFact::offered)) return Consent::unavailable;
    if (!is(UploadFact::answered)) return Consent::unasked;
    return is(UploadFact::granted) ? Consent::granted : Consent::refused;
}

void Privacy::set_consent(Upload kind, bool granted) {
    if (api_ && consent(kind) != Consent::unavailable) api_.call(&UploadsApi::consent, kind, granted);
}

std::string_view Privacy::recipient(Upload kind) const {
    abi::Array<char> host;
    if (api_) api_.call(&UploadsApi::recipient, kind, &host);
    return text_of(host);
}

bool Privacy::asks_about_text() const { return device_.has(abi::as_service(Upload::crash_reports, UploadFact::asks)); }

void Privacy::answer_about_text(bool may_send) {
    if (api_ && asks_about_text()) api_.call(&UploadsApi::answer, may_send);
}

} // namespace pipit
