#version 450
layout(constant_id = 7) const bool skinned = false;
layout(constant_id = 2) const float scale = 1;

struct Object {
  vec3 position;
  uint material;
  vec4 rotation;
};

layout(set = 0, binding = 0) uniform View {
  mat4 projection;
  vec3 eye;
  float time;
  vec4 planes[6];
  mat3x2 warp;
} view;
layout(set = 0, binding = 1, std430) readonly buffer Objects { Object objects[]; };

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in uvec4 joints;
layout(location = 0) out vec2 out_uv;
layout(location = 1) out mat2 basis;
layout(location = 3) out Extra { vec3 normal; flat int kind[2]; } extra;
layout(location = 6) out float unwritten;

vec3 place() { return position * scale + objects[gl_InstanceIndex].position; }

void main() {
  out_uv = skinned ? vec2(joints.xy) : uv;
  basis = mat2(1);
  extra.normal = view.eye;
  gl_Position = view.projection * vec4(place(), 1);
}
