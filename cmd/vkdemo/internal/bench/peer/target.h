// A device and a render target with colour and depth, and no window.
#pragma once
#include <vsg/vk/Framebuffer.h>

#include <ostream>

struct Target {
  vsg::ref_ptr<vsg::Device> device;
  int queue_family;
  vsg::ref_ptr<vsg::Framebuffer> framebuffer;
};

Target make_target(VkExtent2D size);

// Writes the last frame as a binary PPM. The device must be idle.
void write_picture(const Target &target, std::ostream &out);
