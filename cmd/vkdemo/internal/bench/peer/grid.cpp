#include "grid.h"

#include <vsg/maths/transform.h>

#include <cmath>

namespace {

constexpr double field_of_view = 45;    // Degrees.
constexpr double orbit_step = 0.1 / 60; // Radians a frame.

int side_of(int box_count) { return std::ceil(std::cbrt(box_count) - 1e-9); }

} // namespace

std::vector<Box> make_boxes(int count) {
  const int side = side_of(count);
  std::vector<Box> boxes(count);
  for (int i = 0; i < count; i++) {
    const auto at = [&](int stride) { return i / stride % side - (side - 1) / 2.0f; };
    const vsg::vec3 axis = vsg::normalize(vsg::vec3(i % 5 - 2, i % 3 + 1, i % 11 / 5.0f - 1));
    boxes[i].mesh = i % mesh_count;
    boxes[i].material = i / mesh_count % material_count;
    boxes[i].position = {at(1), at(side), at(side * side)};
    boxes[i].step = vsg::quat(0.01f * (1 + i % 7), axis);
  }
  return boxes;
}

vsg::vec3 mesh_size(uint32_t mesh) {
  const auto side = [&](int bit) { return 0.7f + 0.4f * (mesh >> bit & 1); };
  return {side(0), side(1), side(2)};
}

vsg::vec4 material_colour(uint32_t material) {
  const auto channel = [&](double phase) {
    const double wave = 0.55 + 0.4 * std::cos(2 * vsg::PI * (double(material) / material_count + phase));
    return float(wave * wave);
  };
  return {channel(0), channel(1.0 / 3), channel(2.0 / 3), 1};
}

vsg::ref_ptr<vsg::vec3Array> make_corners() {
  auto corners = vsg::vec3Array::create(mesh_count * corners_per_box);
  for (uint32_t i = 0; i < corners->size(); i++)
    for (int axis = 0; axis < 3; axis++) corners->at(i)[axis] = ((i >> axis & 1) - 0.5f) * mesh_size(i / corners_per_box)[axis];
  return corners;
}

vsg::ref_ptr<vsg::ushortArray> make_indices() {
  return vsg::ushortArray::create({0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5});
}

vsg::ref_ptr<vsg::Camera> make_camera(int box_count, VkExtent2D size) {
  const double radius = std::sqrt(3.0) * 1.1 * (side_of(box_count) / 2.0 + 0.5);
  const double distance = radius / std::sin(vsg::radians(field_of_view) / 2);
  const vsg::dvec3 eye = vsg::normalize(vsg::dvec3(0.45, 0.35, 1)) * distance;
  return vsg::Camera::create(vsg::Perspective::create(field_of_view, double(size.width) / size.height, distance - radius, distance + radius),
                             vsg::LookAt::create(eye, vsg::dvec3(), vsg::dvec3(0, 1, 0)), vsg::ViewportState::create(size));
}

void orbit(vsg::Camera &camera) {
  auto look = camera.viewMatrix.cast<vsg::LookAt>();
  const vsg::dmat4 step = vsg::rotate(orbit_step, 0.0, 1.0, 0.0);
  look->eye = step * look->eye;
  look->up = step * look->up; // LookAt keeps it square to the line of sight, so it is not +Y.
}
