#include "gpu/commands.hpp"

#include <algorithm>
#include <cstring>

namespace raygauge::gpu {
namespace {

constexpr vk::DeviceSize smallestStaging = 65'536;
constexpr vk::DeviceSize largestSpareStaging = vk::DeviceSize{8} << 20;

}  // namespace

Commands::Commands(Allocator allocator, uint32_t maxPasses)
    : allocator_(std::move(allocator)),
      pool_(device()->createCommandPool({.queueFamilyIndex = device().adapter().queueFamily})),
      fence_(device()->createFence({})),
      maxPasses_(maxPasses) {
    if (!device().adapter().info.timestamps) return;
    timestamps_ = device()->createQueryPool({.queryType = vk::QueryType::eTimestamp, .queryCount = maxPasses + 1});
}

// The C call, which cannot throw: a lost device has nothing left to wait for.
Commands::~Commands() {
    VkFence fence = *fence_;
    if (pending_) device()->getDispatcher()->vkWaitForFences(*device().handle(), 1, &fence, VK_TRUE, UINT64_MAX);
}

void Commands::begin() {
    wait();
    retired_.clear();
    kept_.clear();
    passes_.clear();
    stagingUsed_ = 0;
    pool_.reset();
    traffic_ = {};
    beginBuffer(0);
    if (*timestamps_) (*this)->resetQueryPool(*timestamps_, 0, maxPasses_ + 1);
    // Frames share their resources. Keeping them apart also keeps one frame's work out of the next one's time.
    barrier(Use::Anything, Use::Anything);
    writeTimestamp();
}

void Commands::submit(vk::Semaphore awaited, vk::Semaphore signalled) {
    const vk::PipelineStageFlags everyStage = vk::PipelineStageFlagBits::eAllCommands;
    buffers_[current_].end();
    device()->resetFences(*fence_);
    for (size_t i = 0; i <= current_; ++i) {
        const bool last = i == current_;
        const vk::SubmitInfo submission{.waitSemaphoreCount = last && awaited ? 1U : 0U,
                                        .pWaitSemaphores = &awaited,
                                        .pWaitDstStageMask = &everyStage,
                                        .commandBufferCount = 1,
                                        .pCommandBuffers = &*buffers_[i],
                                        .signalSemaphoreCount = last && signalled ? 1U : 0U,
                                        .pSignalSemaphores = &signalled};
        device().submit(submission, last ? *fence_ : vk::Fence{});
    }
    pending_ = true;
}

void Commands::wait() {
    if (std::exchange(pending_, false)) std::ignore = device()->waitForFences(*fence_, VK_TRUE, UINT64_MAX);
}

void Commands::flush() {
    submit();
    begin();
}

void Commands::split() {
    buffers_[current_].end();
    beginBuffer(current_ + 1);
}

void Commands::beginBuffer(size_t index) {
    if (index == buffers_.size()) {
        buffers_.push_back(
            std::move(device()->allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1}).front()));
    }
    current_ = index;
    triangles_ = shadedPixels_ = 0;
    buffers_[index].begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
}

void Commands::barrier(Use from, Use to) const {
    const Access source = accessOf(from, device());
    const Access target = accessOf(to, device());
    const vk::MemoryBarrier memory{.srcAccessMask = source.access, .dstAccessMask = target.access};
    (*this)->pipelineBarrier(source.stages, target.stages, {}, memory, {}, {});
}

void Commands::transition(const Image& image, Use from, Use to) const {
    transition(image.handle(), image.wholeRange(), accessOf(from, device()), accessOf(to, device()));
}

void Commands::transition(vk::Image image, const vk::ImageSubresourceRange& range, const Access& from,
                          const Access& to) const {
    const vk::ImageMemoryBarrier change{.srcAccessMask = from.access,
                                        .dstAccessMask = to.access,
                                        .oldLayout = from.layout,
                                        .newLayout = to.layout,
                                        .image = image,
                                        .subresourceRange = range};
    (*this)->pipelineBarrier(from.stages, to.stages, {}, {}, {}, change);
}

// Returns the offset in staging_, which grows until one of it serves a whole frame.
vk::DeviceSize Commands::stage(std::span<const std::byte> bytes) {
    if (stagingUsed_ + bytes.size() > staging_.size()) {
        const vk::DeviceSize spare = std::clamp(2 * staging_.size(), smallestStaging, largestSpareStaging);
        retire(std::exchange(staging_, Buffer(allocator_, "staging", bytes.size() + spare, {}, Residence::Upload)));
        stagingUsed_ = 0;
    }
    std::memcpy(&staging_.mapped()[stagingUsed_], bytes.data(), bytes.size());
    return std::exchange(stagingUsed_, alignUp(stagingUsed_ + bytes.size(), 16));
}

vk::DeviceSize Commands::stagedBytes() const {
    vk::DeviceSize bytes = stagingUsed_;
    for (const Buffer& buffer : retired_) bytes += buffer.size();
    return bytes;
}

void Commands::uploadBytes(const Buffer& target, std::span<const std::byte> bytes, vk::DeviceSize offset) {
    if (bytes.empty()) return;
    const vk::BufferCopy region{.srcOffset = stage(bytes), .dstOffset = offset, .size = bytes.size()};
    (*this)->copyBuffer(staging_.handle(), target.handle(), region);
}

void Commands::uploadTexels(const Image& target, uint32_t level, uint32_t layer, std::span<const std::byte> texels) {
    const vk::Extent2D size = target.description().size;
    const vk::BufferImageCopy region{
        .bufferOffset = stage(texels),
        .imageSubresource = {vk::ImageAspectFlagBits::eColor, level, layer, 1},
        .imageExtent = {std::max(size.width >> level, 1U), std::max(size.height >> level, 1U), 1}};
    (*this)->copyBufferToImage(staging_.handle(), target.handle(), vk::ImageLayout::eTransferDstOptimal, region);
}

void Commands::pass(std::string_view name, const std::function<void()>& record) {
    const bool labelled = device().adapter().instance->takesLabels();
    if (labelled) (*this)->beginDebugUtilsLabelEXT({.pLabelName = std::string(name).c_str()});
    record();
    if (labelled) (*this)->endDebugUtilsLabelEXT();
    passes_.push_back(name);
    writeTimestamp();
}

// After the passes so far.
void Commands::writeTimestamp() const {
    if (!*timestamps_) return;
    (*this)->writeTimestamp(vk::PipelineStageFlagBits::eAllCommands, *timestamps_,
                            static_cast<uint32_t>(passes_.size()));
}

std::vector<PassTime> Commands::passTimes() const {
    if (!*timestamps_) return {};
    const auto count = static_cast<uint32_t>(passes_.size() + 1);
    const std::vector<uint64_t> ticks =
        timestamps_
            .getResults<uint64_t>(0, count, count * sizeof(uint64_t), sizeof(uint64_t),
                                  vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait)
            .second;
    const uint64_t validBits = ~uint64_t{0} >> (64 - device().adapter().timestampBits);  // the counter may wrap
    std::vector<PassTime> times;
    for (size_t i = 0; i < passes_.size(); ++i) {
        const auto elapsed = static_cast<double>((ticks[i + 1] - ticks[i]) & validBits);
        times.push_back({std::string(passes_[i]), elapsed * device().adapter().limits.timestampPeriod * 1e-6});
    }
    return times;
}

void runOnce(const Allocator& allocator, const std::function<void(Commands&)>& record) {
    Commands commands(allocator);
    commands.begin();
    record(commands);
    commands.submit();
    commands.wait();
}

}  // namespace raygauge::gpu
