#include "engine/uploads/report_queue.hpp"

#include <algorithm>

#include "engine/uploads/envelope.hpp"

namespace pipit::engine {
namespace {

using abi::ReportsApi;
using formats::Report;

abi::Array<uint64_t> list(abi::Ref<ReportsApi> reports) {
    abi::Array<uint64_t> numbers;
    if (reports) reports.call(&ReportsApi::list, &numbers);
    return numbers;
}

/// It lasts until the next call.
Result<Report> stored_report(abi::Ref<ReportsApi> reports, uint64_t number) {
    abi::Bytes bytes;
    return formats::read_report(reports.call(&ReportsApi::read, number, &bytes) ? bytes.span()
                                                                                : std::span<const std::byte>());
}

} // namespace

std::vector<uint64_t> ReportQueue::present(abi::Ref<ReportsApi> reports) {
    std::vector<uint64_t> ids;
    for (const uint64_t number : list(reports)) {
        if (const Result<Report> report = stored_report(reports, number)) ids.push_back(report->id);
    }
    return ids;
}

ReportQueue::ReportQueue(abi::Ref<ReportsApi> reports, const Consents& consents, Backlog& backlog)
    : reports_(reports), backlog_(backlog) {
    const std::vector<ReportFate> known = std::exchange(backlog.fates, {});
    const std::vector<uint64_t>& earlier = consents.earlier_reports;
    for (const uint64_t number : list(reports)) {
        const Result<Report> report = stored_report(reports, number);
        if (!report || std::ranges::find(earlier, report->id) != earlier.end()) continue;
        const auto fate = std::ranges::find(known, report->id, &ReportFate::report);
        const ReportFate fresh{report->id, report->may_hold_text ? ReportFate::undecided : ReportFate::without_text};
        backlog.fates.push_back(fate != known.end() ? *fate : fresh);
        numbers_.push_back(number);
    }
}

void ReportQueue::answer(bool with_text) {
    if (asks()) backlog_.fates[first(true)].kind = with_text ? ReportFate::with_text : ReportFate::without_text;
}

std::string ReportQueue::envelope(const Sender& sender, Uuid player, int64_t now, bool attached) {
    sending_ = first(false);
    const ReportFate fate = backlog_.fates[sending_];
    Result<Report> report = stored_report(reports_, numbers_[sending_]);
    if (!report || report->id != fate.report) return {};
    if (fate.kind != ReportFate::with_text) report->drop_text();
    return sentry_envelope(*report, sender, player, now, attached);
}

size_t ReportQueue::first(bool undecided) const {
    for (size_t i = 0; i < backlog_.fates.size(); ++i) {
        const ReportFate::Kind kind = backlog_.fates[i].kind;
        if (kind != ReportFate::done && (kind == ReportFate::undecided) == undecided) return i;
    }
    return none;
}

} // namespace pipit::engine
