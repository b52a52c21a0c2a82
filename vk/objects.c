// Objects whose descriptions hold arrays of structs, which vulkan-go may free during the call.
#include "bridge.h"

Result weft_create_pipeline(const Bridge *b, const PipelineState *s, Handle *out) {
  VkSpecializationMapEntry entries[MAX_CONSTANTS];
  for (u32 i = 0; i < s->constant_count; i++) entries[i] = (VkSpecializationMapEntry){i, i * sizeof(u32), sizeof(u32)};
  VkSpecializationInfo constants = {s->constant_count, entries, s->constant_count * sizeof(u32), s->constants};
  const VkSpecializationInfo *specialization = s->constant_count ? &constants : NULL;
  VkPipelineShaderStageCreateInfo stages[] = {
      {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_VERTEX_BIT, s->vertex, "main", specialization},
      {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_FRAGMENT_BIT, s->fragment, "main", specialization}};
  VkPipelineColorBlendAttachmentState premultiplied = {
      .blendEnable = s->blend,
      .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
      .dstColorBlendFactor = s->additive ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
      .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .colorWriteMask = !s->fragment ? 0 : s->additive ? 0x7 : 0xF};
  VkPipelineColorBlendAttachmentState blends[MAX_COLORS];
  for (u32 i = 0; i < s->color_count; i++) blends[i] = premultiplied;
  VkGraphicsPipelineCreateInfo info = {
      VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .stageCount = s->fragment ? 2 : 1,
      .pStages = stages,
      .pVertexInputState = &(VkPipelineVertexInputStateCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, NULL, 0, s->binding_count, s->bindings, s->attribute_count, s->attributes},
      .pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = s->topology},
      .pViewportState = &(VkPipelineViewportStateCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1},
      .pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
          .cullMode = s->cull,
          .frontFace = s->front_face,
          .depthBiasEnable = s->bias_constant != 0 || s->bias_slope != 0,
          .depthBiasConstantFactor = s->bias_constant,
          .depthBiasSlopeFactor = s->bias_slope,
          .lineWidth = 1},
      .pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = s->samples},
      .pDepthStencilState = &(VkPipelineDepthStencilStateCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
          .depthTestEnable = s->depth_test,
          .depthWriteEnable = s->depth_write,
          .depthCompareOp = s->depth_always ? VK_COMPARE_OP_ALWAYS : VK_COMPARE_OP_GREATER_OR_EQUAL},
      .pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = s->color_count, .pAttachments = blends},
      .pDynamicState = &(VkPipelineDynamicStateCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0, 2, (u32[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}},
      .layout = s->layout,
      .renderPass = s->pass,
      .basePipelineIndex = -1};
  return b->CreateGraphicsPipelines(b->device, s->cache, 1, &info, NULL, out);
}

Result weft_create_compute_pipeline(const Bridge *b, Handle cache, Handle layout, Handle shader, Handle *out) {
  VkComputePipelineCreateInfo info = {
      VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_COMPUTE_BIT, shader, "main", NULL},
      .layout = layout,
      .basePipelineIndex = -1};
  return b->CreateComputePipelines(b->device, cache, 1, &info, NULL, out);
}

Result weft_create_pipeline_layout(const Bridge *b, const Handle *sets, u32 count, VkPushConstantRange push, Handle *out) {
  VkPipelineLayoutCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, count, sets, push.size != 0, &push};
  return b->CreatePipelineLayout(b->device, &info, NULL, out);
}

// The attachments that are present come in the order colours, depth, resolves.
Result weft_create_pass(const Bridge *b, const VkAttachmentDescription *attachments, u32 colors, bool depth, bool resolve,
                        const VkSubpassDependency *dependencies, u32 dependency_count, Handle *out) {
  VkAttachmentReference color_at[MAX_COLORS], resolve_at[MAX_COLORS];
  for (u32 i = 0; i < colors; i++) {
    color_at[i] = (VkAttachmentReference){i, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    resolve_at[i] = (VkAttachmentReference){colors + depth + i, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
  }
  VkAttachmentReference depth_at = {colors, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
  VkSubpassDescription subpass = {
      .pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
      .colorAttachmentCount = colors,
      .pColorAttachments = color_at,
      .pResolveAttachments = resolve ? resolve_at : NULL,
      .pDepthStencilAttachment = depth ? &depth_at : NULL};
  VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, NULL, 0, colors + depth + resolve * colors,
                                 attachments, 1, &subpass, dependency_count, dependencies};
  return b->CreateRenderPass(b->device, &info, NULL, out);
}

Result weft_create_set_layout(const Bridge *b, const VkDescriptorSetLayoutBinding *bindings, u32 count, Handle *out) {
  VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, count, bindings};
  return b->CreateDescriptorSetLayout(b->device, &info, NULL, out);
}

Result weft_create_set_pool(const Bridge *b, u32 sets, const VkDescriptorPoolSize *sizes, u32 count, Handle *out) {
  VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, sets, count, sizes};
  return b->CreateDescriptorPool(b->device, &info, NULL, out);
}

void weft_write_buffer(const Bridge *b, Handle set, u32 binding, u32 type, Handle buffer, uint64_t offset, uint64_t size) {
  VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, set, binding, 0, 1, type,
                                .pBufferInfo = &(VkDescriptorBufferInfo){buffer, offset, size}};
  b->UpdateDescriptorSets(b->device, 1, &write, 0, NULL);
}

void weft_write_image(const Bridge *b, Handle set, u32 binding, u32 type, Handle view, u32 layout, Handle sampler) {
  VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, set, binding, 0, 1, type,
                                .pImageInfo = &(VkDescriptorImageInfo){sampler, view, layout}};
  b->UpdateDescriptorSets(b->device, 1, &write, 0, NULL);
}
