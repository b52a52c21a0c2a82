// The scene of `vkdemo render cubes`: the same boxes, colours, turns and camera.
#pragma once
#include <vsg/app/Camera.h>
#include <vsg/core/Array.h>
#include <vsg/maths/quat.h>

#include <vector>

constexpr uint32_t mesh_count = 8, material_count = 16, corners_per_box = 8, indices_per_box = 36;
constexpr float box_scale = 0.5f;

struct Box {
  uint32_t mesh, material;
  vsg::vec3 position;
  vsg::quat step; // Its turn in one frame.
};

std::vector<Box> make_boxes(int count);
vsg::vec3 mesh_size(uint32_t mesh);
vsg::vec4 material_colour(uint32_t material);

// All meshes share one vertex array and one index array, so no draw needs a rebind.
vsg::ref_ptr<vsg::vec3Array> make_corners();
vsg::ref_ptr<vsg::ushortArray> make_indices();

vsg::ref_ptr<vsg::Camera> make_camera(int box_count, VkExtent2D size);
void orbit(vsg::Camera &camera);

// Renormalises, as weft and the C baseline do. VulkanSceneGraph's a * b applies a first.
inline vsg::quat turned(const vsg::quat &rotation, const vsg::quat &step) { return vsg::normalize(step * rotation); }
