#include "viewer/render_thread.hpp"

#include <utility>

namespace raygauge::viewer {
namespace {

using namespace std::chrono_literals;

constexpr auto refineDelay = 100ms;  // longer than the gaps in a drag
constexpr auto publishingInterval = 250ms;

}  // namespace

RenderThread::RenderThread(Device device, std::function<void()> wake)
    : wake_(std::move(wake)), thread_([this, device = std::move(device)](const std::stop_token& stop) {
          JobRenderer renderer(device);  // an OpenGL context is best created, used and destroyed by one thread
          run(stop, renderer);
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

void RenderThread::run(const std::stop_token& stop, JobRenderer& renderer) {
    Job job;
    bool unfinished = false;
    while (true) {
        std::unique_lock lock(mutex_);
        const auto hasNext = [&] { return next_.has_value(); };
        if (!unfinished) requested_.wait(lock, stop, hasNext);
        if (refinements_.empty()) requested_.wait_for(lock, stop, refineDelay, hasNext);
        if (stop.stop_requested()) return;
        const bool fresh = hasNext();
        if (fresh) job = *std::exchange(next_, std::nullopt);
        lock.unlock();

        try {
            if (fresh) preview(renderer, job);
            unfinished = fresh || refine(renderer, job);
        } catch (const std::exception&) {
            unfinished = false;
            progress_ = 0.0F;
            report([&] {
                report_ = {.newPicture = report_.newPicture, .failure = Failure{job, std::current_exception()}};
            });
        }
    }
}

void RenderThread::preview(JobRenderer& renderer, const Job& job) {
    refinements_.clear();
    progress_ = 0.0F;
    renderer.prepare(job, [&](size_t side) { report([&] { report_.building = job.params.title(side); }); });
    draw(renderer, job, job.grid().preview(), true);
    publish(job, job.params.stride, false);
}

bool RenderThread::refine(JobRenderer& renderer, const Job& job) {
    if (refinements_.empty()) {
        renderer.settle();
        refinements_.assign(job.params.techniques.size(),
                            {job.grid(), job.params.finishedSamples(), job.params.settings.samples});
    }
    const Refinement& first = refinements_.front();
    draw(renderer, job, first.nextFrame(), false);
    for (size_t side = 0; side < images_.size(); ++side) refinements_[side].add(images_[side]);
    progress_ = first.progress();

    if (first.finished() || (first.looksBetterThanPreview() && Clock::now() - published_ > publishingInterval)) {
        for (size_t side = 0; side < images_.size(); ++side) images_[side] = refinements_[side].picture();
        publish(job, 1, first.finished());
    }
    return !first.finished();
}

// The sides take turns, so that neither's time holds the other's work.
void RenderThread::draw(JobRenderer& renderer, const Job& job, const FrameOptions& options, bool isPreview) {
    const Clock::time_point start = Clock::now();
    FrameTiming timing{.grid = job.grid(), .preview = isPreview};
    images_.resize(job.params.techniques.size());
    for (size_t side = 0; side < images_.size(); ++side)
        timing.sides.push_back(renderer.draw(side, options, images_[side]));
    timing.wallMs = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    for (size_t side = 0; side < images_.size(); ++side) timing.spellings.push_back(job.params.title(side));

    const std::scoped_lock lock(mutex_);
    // A new renderer's first frame is left out: it draws every map, and some drivers compile shaders during it.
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
