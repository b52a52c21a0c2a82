#version 450
layout(set = 1, binding = 0) uniform sampler2D maps[2];
layout(set = 1, binding = 1) uniform sampler2DArrayShadow shadows;
layout(set = 1, binding = 2) uniform textureCube sky;
layout(set = 1, binding = 3) uniform sampler smooth_sampler;
layout(set = 1, binding = 4, r32ui) uniform uimage3D counts;
layout(set = 1, binding = 5) uniform isamplerBuffer table;
layout(set = 1, binding = 6, input_attachment_index = 0) uniform subpassInput before;
layout(push_constant) uniform Push { vec4 tint; int level; } push;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() { color = texture(maps[1], uv) * texture(shadows, uv.xyxy); }
