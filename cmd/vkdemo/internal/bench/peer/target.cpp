#include "target.h"

#include <vsg/all.h>

#include <stdexcept>

namespace {

constexpr VkFormat colour_format = VK_FORMAT_R8G8B8A8_SRGB, depth_format = VK_FORMAT_D32_SFLOAT;

vsg::ref_ptr<vsg::ImageView> make_attachment(vsg::Device *device, VkExtent2D size, VkFormat format, VkImageUsageFlags usage) {
  auto image = vsg::Image::create();
  image->imageType = VK_IMAGE_TYPE_2D;
  image->format = format;
  image->extent = {size.width, size.height, 1};
  image->mipLevels = 1;
  image->arrayLayers = 1;
  image->usage = usage;
  return vsg::createImageView(device, image, vsg::computeAspectFlagsForFormat(format));
}

// vsg::createRenderPass would leave the picture in the layout for presenting.
vsg::ref_ptr<vsg::RenderPass> make_render_pass(vsg::Device *device) {
  auto colour = vsg::defaultColorAttachment(colour_format);
  colour.finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
  vsg::SubpassDescription subpass;
  subpass.colorAttachments = {{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}};
  subpass.depthStencilAttachments = {{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL}};
  const VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
  const VkAccessFlags writes = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
  const vsg::RenderPass::Dependencies dependencies{
      {VK_SUBPASS_EXTERNAL, 0, drawing, drawing, writes, writes, 0},
      {0, VK_SUBPASS_EXTERNAL, drawing, VK_PIPELINE_STAGE_TRANSFER_BIT, writes, VK_ACCESS_TRANSFER_READ_BIT, 0}};
  return vsg::RenderPass::create(device, vsg::RenderPass::Attachments{colour, vsg::defaultDepthAttachment(depth_format)},
                                 vsg::RenderPass::Subpasses{subpass}, dependencies);
}

} // namespace

Target make_target(VkExtent2D size) {
  auto instance = vsg::Instance::create(vsg::Names{}, vsg::Names{}, VK_API_VERSION_1_1);
  auto [gpu, family] = instance->getPhysicalDeviceAndQueueFamily(VK_QUEUE_GRAPHICS_BIT);
  if (!gpu) throw std::runtime_error("no Vulkan device can draw");
  // VulkanSceneGraph 1.1.14 reads the budget without asking whether there is one, and then crashes.
  if (!gpu->supportsDeviceExtension(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME))
    throw std::runtime_error("the driver lacks VK_EXT_memory_budget, which VulkanSceneGraph needs: use a GPU's driver");
  auto device = vsg::Device::create(gpu, vsg::QueueSettings{{family, {1.0f}}}, vsg::Names{}, vsg::Names{});
  const vsg::ImageViews attachments{make_attachment(device, size, colour_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT),
                                    make_attachment(device, size, depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)};
  return {device, family, vsg::Framebuffer::create(make_render_pass(device), attachments, size.width, size.height, 1)};
}

void write_picture(const Target &target, std::ostream &out) {
  const auto [width, height] = target.framebuffer->extent2D();
  const uint32_t id = target.device->deviceID;
  auto buffer = vsg::createBufferAndMemory(target.device, 4 * width * height, VK_BUFFER_USAGE_TRANSFER_DST_BIT, VK_SHARING_MODE_EXCLUSIVE,
                                           VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  auto copy = vsg::CopyImageToBuffer::create();
  copy->srcImage = target.framebuffer->getAttachments()[0]->image;
  copy->srcImageLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
  copy->dstBuffer = buffer;
  copy->regions = {{0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {0, 0, 0}, {width, height, 1}}};
  auto to_host = vsg::PipelineBarrier::create(VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                                              vsg::MemoryBarrier::create(VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT));
  auto pool = vsg::CommandPool::create(target.device, target.queue_family);
  vsg::submitCommandsToQueue(pool, target.device->getQueue(target.queue_family), [&](vsg::CommandBuffer &commands) {
    copy->record(commands);
    to_host->record(commands);
  });

  void *texels = nullptr;
  if (buffer->getDeviceMemory(id)->map(buffer->getMemoryOffset(id), buffer->size, 0, &texels) != VK_SUCCESS)
    throw std::runtime_error("cannot map the picture");
  out << "P6\n" << width << ' ' << height << "\n255\n";
  for (uint32_t i = 0; i < width * height; i++) out.write(static_cast<const char *>(texels) + 4 * i, 3);
  buffer->getDeviceMemory(id)->unmap();
  if (!out.flush()) throw std::runtime_error("cannot write the picture");
}
