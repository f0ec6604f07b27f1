#include "viewer/render_thread.hpp"

#include <utility>

namespace raygauge::viewer {
namespace {

using namespace std::chrono_literals;

constexpr auto restBeforeRefining = 100ms;  // longer than the gaps in a drag
constexpr auto publishingInterval = 250ms;

}  // namespace

RenderThread::RenderThread(Device device, std::function<void()> wake)
    : wake_(std::move(wake)), thread_([this, device = std::move(device)](const std::stop_token& stop) {
          Studio studio(device);  // an OpenGL context is best created, used and destroyed by one thread
          run(stop, studio);
      }) {}

void RenderThread::request(Job job) {
    const std::scoped_lock lock(mutex_);
    next_ = std::move(job);
    requested_.notify_one();
}

RenderReport RenderThread::collect(Picture& shown) {
    const std::scoped_lock lock(mutex_);
    if (report_.newPicture) std::swap(shown, latest_);
    report_.progress = progress_;
    return std::exchange(report_, {.building = report_.building});
}

void RenderThread::run(const std::stop_token& stop, Studio& studio) {
    Job job;
    bool unfinished = false;
    while (true) {
        std::unique_lock lock(mutex_);
        const auto hasNext = [&] { return next_.has_value(); };
        if (!unfinished) requested_.wait(lock, stop, hasNext);
        if (refinements_.empty()) requested_.wait_for(lock, stop, restBeforeRefining, hasNext);
        if (stop.stop_requested()) return;
        const bool fresh = hasNext();
        if (fresh) job = *std::exchange(next_, std::nullopt);
        lock.unlock();

        try {
            if (fresh) draft(studio, job);
            unfinished = fresh || refine(studio, job);
        } catch (const std::exception&) {
            unfinished = false;
            progress_ = 0.0F;
            report([&] {
                report_ = {.newPicture = report_.newPicture, .failure = Failure{job, std::current_exception()}};
            });
        }
    }
}

void RenderThread::draft(Studio& studio, const Job& job) {
    refinements_.clear();
    progress_ = 0.0F;
    studio.prepare(job, [&](Technique technique) { report([&] { report_.building = technique; }); });
    draw(studio, job, job.lattice().draft(), true);
    publish(job, job.choices.stride, false);
}

bool RenderThread::refine(Studio& studio, const Job& job) {
    if (refinements_.empty()) {
        studio.settle();
        refinements_.assign(job.choices.techniques().size(), {job.lattice(), job.choices.settings.samples});
    }
    const Refinement& first = refinements_.front();
    draw(studio, job, first.nextFrame(), false);
    for (size_t side = 0; side < images_.size(); ++side) refinements_[side].add(images_[side]);
    progress_ = first.progress();

    if (first.finished() || (first.looksBetterThanDraft() && Clock::now() - published_ > publishingInterval)) {
        for (size_t side = 0; side < images_.size(); ++side) images_[side] = refinements_[side].picture();
        publish(job, 1, first.finished());
    }
    return !first.finished();
}

// The sides take turns, so that neither's time holds the other's work.
void RenderThread::draw(Studio& studio, const Job& job, const FrameOptions& options, bool isDraft) {
    const Clock::time_point start = Clock::now();
    FrameTiming timing{.techniques = job.choices.techniques(), .lattice = job.lattice(), .draft = isDraft};
    images_.resize(timing.techniques.size());
    for (size_t side = 0; side < images_.size(); ++side)
        timing.sides.push_back(studio.draw(side, options, images_[side]));
    timing.wallMs = std::chrono::duration<double, std::milli>(Clock::now() - start).count();

    const std::scoped_lock lock(mutex_);
    // A renderer's first frame draws every map, and some drivers only now compile.
    if (!std::exchange(report_.building, std::nullopt)) report_.frames.push_back(std::move(timing));
}

void RenderThread::publish(const Job& job, uint32_t enlargement, bool finished) {
    report([&] {
        latest_ = {job, std::exchange(images_, std::move(latest_.sides)), enlargement, finished};
        report_.newPicture = true;
    });
    published_ = Clock::now();
}

void RenderThread::report(const std::function<void()>& change) {
    std::unique_lock lock(mutex_);
    change();
    lock.unlock();
    wake_();
}

}  // namespace raygauge::viewer
