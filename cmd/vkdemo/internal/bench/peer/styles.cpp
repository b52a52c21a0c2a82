#include "styles.h"

#include <vsg/all.h>

#include <algorithm>

namespace {

const vsg::ShaderModule::SPIRV each_code =
#include "each.vert.inc"
    ;
const vsg::ShaderModule::SPIRV instanced_code =
#include "instanced.vert.inc"
    ;
const vsg::ShaderModule::SPIRV fragment_code =
#include "box.frag.inc"
    ;

// VulkanSceneGraph pushes the projection and the model-view matrix itself.
const vsg::PushConstantRanges matrices{{VK_SHADER_STAGE_VERTEX_BIT, 0, 2 * sizeof(vsg::mat4)}};

// Returns a group that binds a pipeline, the meshes, and one array of vec4 for each attribute of an instance.
vsg::ref_ptr<vsg::StateGroup> make_root(vsg::ref_ptr<vsg::PipelineLayout> layout, const vsg::ShaderModule::SPIRV &vertex_code, vsg::DataList arrays) {
  arrays.insert(arrays.begin(), make_corners());
  auto input = vsg::VertexInputState::create();
  for (uint32_t i = 0; i < arrays.size(); i++) {
    input->vertexBindingDescriptions.push_back({i, arrays[i]->stride(), i ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
    input->vertexAttributeDescriptions.push_back({i, i, i ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R32G32B32_SFLOAT, 0});
  }
  const vsg::ShaderStages stages{vsg::ShaderStage::create(VK_SHADER_STAGE_VERTEX_BIT, "main", vertex_code),
                                 vsg::ShaderStage::create(VK_SHADER_STAGE_FRAGMENT_BIT, "main", fragment_code)};
  const vsg::GraphicsPipelineStates states{input, vsg::InputAssemblyState::create(), vsg::RasterizationState::create(),
                                           vsg::MultisampleState::create(), vsg::ColorBlendState::create(), vsg::DepthStencilState::create()};
  auto root = vsg::StateGroup::create();
  root->add(vsg::BindGraphicsPipeline::create(vsg::GraphicsPipeline::create(layout, stages, states)));
  root->addChild(vsg::BindVertexBuffers::create(0, arrays));
  root->addChild(vsg::BindIndexBuffer::create(make_indices()));
  return root;
}

vsg::ref_ptr<vsg::StateGroup> make_material(vsg::ref_ptr<vsg::PipelineLayout> layout, uint32_t material) {
  const vsg::Descriptors colour{vsg::DescriptorBuffer::create(vsg::vec4Value::create(material_colour(material)))};
  auto group = vsg::StateGroup::create();
  group->add(vsg::BindDescriptorSet::create(VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, vsg::DescriptorSet::create(layout->setLayouts[0], colour)));
  return group;
}

vsg::ref_ptr<vsg::DrawIndexed> make_draw(uint32_t mesh, uint32_t first_instance, uint32_t instances) {
  return vsg::DrawIndexed::create(indices_per_box, instances, 0, mesh * corners_per_box, first_instance);
}

struct Mover {
  vsg::quat rotation, step;
  vsg::ref_ptr<vsg::MatrixTransform> node;

  void turn() {
    rotation = turned(rotation, step);
    const vsg::mat4 basis = vsg::rotate(rotation);
    for (int column = 0; column < 3; column++) node->matrix[column] = vsg::dvec4(basis[column] * box_scale);
  }
};

} // namespace

Style draw_each(std::vector<Box> boxes, int part_count) {
  // Nodes are then allocated in the order in which they are turned and recorded.
  std::stable_sort(boxes.begin(), boxes.end(), [](const Box &a, const Box &b) { return a.material < b.material; });
  const vsg::DescriptorSetLayoutBindings bindings{{0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_VERTEX_BIT, nullptr}};
  auto layout = vsg::PipelineLayout::create(vsg::DescriptorSetLayouts{vsg::DescriptorSetLayout::create(bindings)}, matrices);
  std::vector<vsg::ref_ptr<vsg::Node>> draws;
  for (uint32_t mesh = 0; mesh < mesh_count; mesh++) draws.push_back(make_draw(mesh, 0, 1));

  Style style;
  std::vector<Mover> movers;
  for (int part = 0; part < part_count; part++) {
    const size_t begin = boxes.size() * part / part_count, end = boxes.size() * (part + 1) / part_count;
    auto root = make_root(layout, each_code, {});
    vsg::ref_ptr<vsg::StateGroup> material;
    for (size_t i = begin; i < end; i++) {
      const Box &box = boxes[i];
      if (i == begin || box.material != boxes[i - 1].material) {
        material = make_material(layout, box.material);
        root->addChild(material);
      }
      const vsg::dvec3 centre(box.position);
      auto node = vsg::MatrixTransform::create(vsg::translate(centre));
      node->subgraphRequiresLocalFrustum = false; // Nothing below it is culled.
      node->addChild(draws[box.mesh]);
      material->addChild(vsg::CullNode::create(vsg::dsphere(centre, box_scale * vsg::length(mesh_size(box.mesh)) / 2), node));
      movers.push_back({vsg::quat(), box.step, node});
    }
    style.parts.push_back(root);
  }
  style.turn = [movers = std::move(movers)](size_t begin, size_t end) mutable {
    for (size_t i = begin; i < end; i++) movers[i].turn();
  };
  return style;
}

Style draw_instanced(std::vector<Box> boxes) {
  std::stable_sort(boxes.begin(), boxes.end(), [](const Box &a, const Box &b) { return a.mesh < b.mesh; });
  auto rotations = vsg::quatArray::create(boxes.size());
  auto places = vsg::vec4Array::create(boxes.size());
  auto colours = vsg::vec4Array::create(boxes.size());
  rotations->properties.dataVariance = vsg::DYNAMIC_DATA;
  std::vector<vsg::quat> steps;
  uint32_t instances[mesh_count] = {};
  for (size_t i = 0; i < boxes.size(); i++) {
    rotations->at(i) = vsg::quat();
    places->at(i) = vsg::vec4(boxes[i].position, box_scale);
    colours->at(i) = material_colour(boxes[i].material);
    steps.push_back(boxes[i].step);
    instances[boxes[i].mesh]++;
  }

  auto root = make_root(vsg::PipelineLayout::create(vsg::DescriptorSetLayouts{}, matrices), instanced_code, {rotations, places, colours});
  for (uint32_t mesh = 0, first = 0; mesh < mesh_count; first += instances[mesh++]) root->addChild(make_draw(mesh, first, instances[mesh]));
  const auto turn = [rotations, steps = std::move(steps)](size_t begin, size_t end) {
    // Plain pointers let the compiler vectorise the loop, which the array's variable stride would prevent.
    vsg::quat *__restrict rotation = rotations->data();
    const vsg::quat *__restrict step = steps.data();
    for (size_t i = begin; i < end; i++) rotation[i] = turned(rotation[i], step[i]);
  };
  return {{root}, turn, rotations};
}
