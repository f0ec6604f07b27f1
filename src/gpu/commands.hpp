#pragma once

#include "gpu/memory.hpp"
#include "gpu/use.hpp"

namespace raygauge::gpu {

/// One piece of work for the GPU, with the staging memory, the timestamps and the fence that go with it.
class Commands {
public:
    static constexpr uint64_t trianglesPerSubmission = 20'000'000;

    /// Its buffers, and those that it creates, count for the allocator's owner.
    explicit Commands(Allocator allocator, uint32_t maxPasses = 0);
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands();

    /// Waits for the previous submission, and frees what that one held on to.
    void begin();
    /// The semaphores, for a swapchain, go with the work after the last split.
    void submit(vk::Semaphore awaited = {}, vk::Semaphore signalled = {});
    void wait();
    /// Runs what is recorded to its end, and begins again.
    void flush();
    /// What follows goes into a submission of its own, with nothing bound. A watchdog times each by itself.
    void split();
    void countTriangles(uint64_t count) { triangles_ += count; }
    void countShadedPixels(uint64_t count) { shadedPixels_ += count; }
    /// Whether the work counted since the last split is as much as a slow GPU can safely do in one go.
    [[nodiscard]] bool dueForSplit() const {
        return triangles_ >= trianglesPerSubmission || shadedPixels_ >= 1'000'000;
    }

    [[nodiscard]] const vk::raii::CommandBuffer* operator->() const { return &buffers_[current_]; }
    [[nodiscard]] const vk::raii::CommandBuffer& operator*() const { return buffers_[current_]; }
    [[nodiscard]] const Device& device() const { return allocator_.device(); }
    [[nodiscard]] const Allocator& allocator() const { return allocator_; }

    void barrier(Use from, Use to) const;
    void transition(const Image& image, Use from, Use to) const;
    /// For an image that is not ours, such as a swapchain's.
    void transition(vk::Image image, const vk::ImageSubresourceRange& range, const Access& from,
                    const Access& to) const;

    /// Copies items to the buffer, from the position of item `first` on.
    template <typename Items>
    void upload(const Buffer& target, const Items& items, size_t first = 0) {
        const std::span view(items);
        uploadBytes(target, std::as_bytes(view), first * sizeof(typename decltype(view)::value_type));
    }

    /// A new buffer in device memory that holds these items. An index buffer is padded as a vertex buffer is.
    template <typename Items>
    [[nodiscard]] Buffer createBuffer(std::string_view label, const Items& items, vk::BufferUsageFlags usage = {}) {
        return createPadded(label, items, usage, usage & vk::BufferUsageFlagBits::eIndexBuffer ? vertexGroup : 1);
    }

    /// The same for what a vertex shader indexes. Zeros fill the last group of four.
    template <typename Vertex>
    [[nodiscard]] Buffer createVertexBuffer(std::string_view label, const std::vector<Vertex>& vertices,
                                            vk::BufferUsageFlags usage = {}) {
        return createPadded(label, vertices, usage, vertexGroup);
    }

    /// The image must be in Use::TransferWrite.
    void uploadTexels(const Image& target, uint32_t level, uint32_t layer, std::span<const std::byte> texels);
    [[nodiscard]] vk::DeviceSize stagedBytes() const;

    /// Keeps a buffer until this submission, and so every earlier one, has finished.
    void retire(Buffer buffer) { retired_.push_back(std::move(buffer)); }
    /// The same for anything else.
    void keep(std::shared_ptr<const void> object) { kept_.push_back(std::move(object)); }

    /// Labels and times what `record` records as one pass. The name must be a literal.
    void pass(std::string_view name, const std::function<void()>& record);
    /// After wait(): the passes in order, or none if the device has no timestamps.
    [[nodiscard]] std::vector<PassTime> passTimes() const;

    void countLoad(const Image& image, vk::Extent2D area) { traffic_.loadedBytes += image.bytesIn(area); }
    void countStore(const Image& image, vk::Extent2D area) { traffic_.storedBytes += image.bytesIn(area); }
    void countTraffic(AttachmentTraffic more) {
        traffic_.loadedBytes += more.loadedBytes;
        traffic_.storedBytes += more.storedBytes;
    }
    [[nodiscard]] AttachmentTraffic traffic() const { return traffic_; }

private:
    /// A Mali reads indices and shades vertices in aligned groups of so many, whether they are drawn or not.
    static constexpr size_t vertexGroup = 4;

    template <typename Items>
    Buffer createPadded(std::string_view label, const Items& items, vk::BufferUsageFlags usage, size_t group) {
        const std::span view(items);
        const size_t size = alignUp(view.size(), group) * sizeof(view.front());
        Buffer buffer(allocator_, label, size, usage);
        upload(buffer, view);
        upload(buffer, std::vector<std::byte>(size - view.size_bytes()), view.size_bytes());
        return buffer;
    }

    void beginBuffer(size_t index);
    void writeTimestamp() const;
    void uploadBytes(const Buffer& target, std::span<const std::byte> bytes, vk::DeviceSize offset);
    vk::DeviceSize stage(std::span<const std::byte> bytes);

    Allocator allocator_;
    vk::raii::CommandPool pool_;
    std::vector<vk::raii::CommandBuffer> buffers_;
    size_t current_ = 0;
    uint64_t triangles_ = 0;
    uint64_t shadedPixels_ = 0;
    vk::raii::Fence fence_;
    vk::raii::QueryPool timestamps_ = nullptr;
    uint32_t maxPasses_;
    bool pending_ = false;
    std::vector<std::string_view> passes_;
    AttachmentTraffic traffic_;
    Buffer staging_;
    vk::DeviceSize stagingUsed_ = 0;
    std::vector<Buffer> retired_;
    std::vector<std::shared_ptr<const void>> kept_;
};

/// Runs what `record` records, and waits for it.
void runOnce(const Allocator& allocator, const std::function<void(Commands&)>& record);

}  // namespace raygauge::gpu
